from django.apps import AppConfig


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        from . import results  # noqa: F401 (connects its receivers)
        from .races import running  # noqa: F401
