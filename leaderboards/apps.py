from django.apps import AppConfig


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        from . import exporting, results  # noqa: F401 (connects their receivers)
        from .races import running  # noqa: F401
