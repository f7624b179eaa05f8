from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from .review.puzzles import choosing  # noqa: F401 (connects its receiver)
