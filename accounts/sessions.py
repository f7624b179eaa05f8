"""Django's database sessions and sign-ins, with the two reads that every move makes done in plain SQL."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from . import rows
from .models import User


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        session = rows.fetch(Session, key) if key.isalnum() else None
        if session is None or session.expire_date <= timezone.now():
            self._session_key = None
            return {}
        return self.decode(session.session_data)


class Backend(ModelBackend):
    def get_user(self, user_id: Any) -> User | None:
        user = rows.fetch(User, user_id)
        return user if user and self.user_can_authenticate(user) else None
