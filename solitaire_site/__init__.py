import old_paths  # noqa: F401 (lets released programs import what has moved)

from .celery import app as celery_app

__all__ = ["celery_app"]
