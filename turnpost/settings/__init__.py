"""Django's settings, gathered from one module per concern."""

from turnpost.settings.accounts import *  # noqa: F403
from turnpost.settings.host import *  # noqa: F403
from turnpost.settings.web import *  # noqa: F403

INSTALLED_APPS += ["turnpost"]  # noqa: F405
