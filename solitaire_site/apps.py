from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate


class SiteConfig(AppConfig):
    name = "solitaire_site"

    def ready(self) -> None:
        from .ops.backups.schedule import before_migrating
        from .players import catching_up  # noqa: F401 (connects its receiver)

        pre_migrate.connect(before_migrating, sender=apps.get_app_config("accounts"))  # it is sent once for each app
