"""Django's settings, gathered from one module per concern."""

# Every process that loads Django loads the Celery app, so that `shared_task` finds the site's broker.
import turnpost.celery  # noqa: F401
from turnpost.settings.accounts import *  # noqa: F403
from turnpost.settings.host import *  # noqa: F403
from turnpost.settings.web import *  # noqa: F403
