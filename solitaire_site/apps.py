from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate


class SiteConfig(AppConfig):
    name = "solitaire_site"

    def ready(self) -> None:
        from .backups.schedule import before_migrating

        pre_migrate.connect(before_migrating, sender=apps.get_app_config("accounts"))  # it is sent once for each app
