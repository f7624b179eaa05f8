import os
from typing import Any

from celery import Celery
from celery.signals import setup_logging

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "solitaire_site.settings")

app = Celery("solitaire", task_cls="solitaire_site.ops.job:Job")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@setup_logging.connect
def keep_djangos_logging(**kwargs: Any) -> None:
    """With any receiver here, Celery leaves logging as the settings have it."""
