from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from . import exporting, joining  # noqa: F401 (connects its receiver)
