from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from . import players  # noqa: F401 (connects its receiver)
        from .moderation import doubts  # noqa: F401
        from .sign_in import confirmation, recovery_codes, ways_in  # noqa: F401
