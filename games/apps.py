from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from . import clearing, exporting, joining  # noqa: F401 (connects their receivers)
