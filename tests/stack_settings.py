"""The real settings, for processes whose clock a test or benchmark can move."""

import os
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.utils import timezone

if os.environ.get("WITH_GOLF"):
    import tests.golf.settings  # noqa: F401

from solitaire_site.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
ROOT_URLCONF = os.environ.get("STACK_URLS", "solitaire_site.urls")
if "STACK_CLOCK" in os.environ:
    _clock = Path(os.environ["STACK_CLOCK"])
    timezone.now = lambda: datetime.now(UTC) + timedelta(seconds=float(_clock.read_text()))
