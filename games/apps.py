from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from . import clearing, exporting, joining, packing  # noqa: F401 (connects their receivers and tasks)
        from .log_manager import install

        install()
