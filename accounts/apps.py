from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from .moderation import doubts  # noqa: F401 (connects their receivers)
        from .sign_in import confirmation, recovery_codes, ways_in  # noqa: F401
