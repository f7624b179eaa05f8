"""The first release took a SECRET_KEY of `$name` for another variable, or else used the key in the data folder.

The sessions that it signed so are signed again here, with SECRET_KEY as it is written.
"""

import os
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.core import signing
from django.db import migrations
from django.utils.crypto import salted_hmac

SESSION_SALT = "django.contrib.sessions.SessionStore"
PASSWORD_SALT = "django.contrib.auth.models.AbstractBaseUser.get_session_auth_hash"


def _former_keys() -> set[str]:
    if not settings.SECRET_KEY.startswith("$"):
        return set()
    stored = [path.read_text() for path in settings.DATA.glob("secret-key*")]  # `restore` sets one aside
    return {os.environ.get(settings.SECRET_KEY.lstrip("$"), ""), *stored} - {"", settings.SECRET_KEY}


def _password_hash(password: str, key: str) -> str:
    return salted_hmac(PASSWORD_SALT, password, secret=key, algorithm="sha256").hexdigest()


def sign_again(apps: Any, schema_editor: Any) -> None:
    if not (former := _former_keys()):
        return
    sessions, users = apps.get_model("sessions", "Session").objects, apps.get_model(settings.AUTH_USER_MODEL).objects
    for pk, signed in sessions.values_list("pk", "session_data").iterator():
        with suppress(signing.BadSignature):
            data = signing.loads(signed, salt=SESSION_SALT, fallback_keys=list(former))
            password = users.filter(pk=data.get(SESSION_KEY)).values_list("password", flat=True).first()
            # A session that a change of password has ended stays ended.
            if password and data.get(HASH_SESSION_KEY) in {_password_hash(password, key) for key in former}:
                data[HASH_SESSION_KEY] = _password_hash(password, settings.SECRET_KEY)
            sessions.filter(pk=pk).update(session_data=signing.dumps(data, salt=SESSION_SALT, compress=True))


class Migration(migrations.Migration):
    dependencies = [("solitaire_site", "0001_upkeep"), ("sessions", "0001_initial")]
    operations = [migrations.RunPython(sign_again, migrations.RunPython.noop)]
