from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from . import cleanup  # noqa: F401 (connects their receivers and tasks)
        from .play import export, guest_games, packed_logs  # noqa: F401 (connects their receivers and tasks)
        from .puzzles import choosing, records  # noqa: F401 (connects their receivers)
        from .puzzles import export as puzzles_export  # noqa: F401 (connects its receiver)
