"""Django's sessions in Postgres, read with a statement that is planned once. Every request runs it."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.store import rows


# The class's name salts what it signs, so under another name everyone would be signed out.
class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        session = next(rows.by_key(Session, "session_key = %s", self.session_key), None)
        if session and session.expire_date > timezone.now():
            return session
        self._session_key = None
        return None
