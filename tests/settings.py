import atexit
import os
import shutil
import tempfile

# Never the developer's own data.
os.environ["SOLITAIRE_DATA"] = tempfile.mkdtemp(prefix="solitaire-tests-")
atexit.register(shutil.rmtree, os.environ["SOLITAIRE_DATA"], ignore_errors=True)

if os.environ.get("WITH_GOLF"):
    import tests.golf.settings  # noqa: F401

from solitaire_site.settings import *  # noqa: F403
from solitaire_site.settings import DATA, DATABASES, STATIC_ROOT, TEMPLATES
from tests.unknown_variables import Strict

if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": DATA / "test.sqlite3"}  # a file, so that threads can share it
STATIC_ROOT.mkdir()
BACKUPS_KEPT = 0
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
TEMPLATES[0]["OPTIONS"]["string_if_invalid"] = Strict()
