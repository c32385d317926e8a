from datetime import UTC, datetime

import pytest
import time_machine


@pytest.fixture
def clock():
    """It stands at noon on the Saturday before New York's clocks go forward."""
    with time_machine.travel(datetime(2027, 3, 13, 12, tzinfo=UTC)) as traveller:
        yield traveller


@pytest.fixture
def smtp(settings):
    from tests.games.notices.post_office import MailServer

    with MailServer() as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server


@pytest.fixture
def discord(settings):
    from tests.games.notices.post_office import Discord

    with Discord() as mock:
        settings.WEBHOOK_HOSTS = [mock.host]
        yield mock
