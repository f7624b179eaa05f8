from django.apps import AppConfig


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        from .friends import export  # noqa: F401 (connects their receivers)
        from .friends.races import stages  # noqa: F401
        from .results import storage  # noqa: F401 (connects their receivers)
