"""Django's database sessions and sign-ins, with the two reads that every move makes done in plain SQL."""

from datetime import timedelta
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.utils import timezone

from common import rows

from .models import User

GUEST = "guest"  # the key of a guest's id
RENEWED_EVERY = timedelta(days=1)


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        session = rows.fetch(Session, key) if key.isalnum() else None
        if session is None or session.expire_date <= timezone.now():
            self._session_key = None
            return {}
        data: dict[str, Any] = self.decode(session.session_data)
        saved_at = session.expire_date - timedelta(seconds=self.get_session_cookie_age())
        if data and timezone.now() - saved_at >= RENEWED_EVERY:
            self.modified = True  # so the middleware stores it, and sends the cookie, with a new expiry
        return data

    def save(self, must_create: bool = False) -> None:
        try:
            super().save(must_create)
        except UpdateError as error:
            # Django takes a database that is away for a session that was deleted, and would answer 400.
            if isinstance(error.__context__, OperationalError):
                raise error.__context__ from None
            raise

    def cycle_key(self) -> None:
        """A guest's old key stays good, in case the answer with the new one never arrives. It signs nobody in."""
        if GUEST in self and SESSION_KEY not in self:
            self.create()
        else:
            super().cycle_key()


class Backend(ModelBackend):
    def get_user(self, user_id: Any) -> User | None:
        user = rows.fetch(User, user_id)
        return user if user and self.user_can_authenticate(user) else None
