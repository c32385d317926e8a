"""The ASGI application: pages and the API over HTTP, and live updates over websockets."""

import os

from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.db import connection

from turnpost.pool import (
    give_up_soon_while_postgres_is_down,
    limit_the_wait_for_a_lock,
    renew_all_when_one_is_dead,
)

if not settings.configured:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "turnpost.settings")
    os.environ["TURNPOST_PROCESS"] = "web"

http_application = get_asgi_application()

# It imports models, which need Django loaded first.
from games.live.routing import websocket_application  # noqa: E402

if pool := getattr(connection, "pool", None):
    renew_all_when_one_is_dead(pool)
    give_up_soon_while_postgres_is_down(pool)
    limit_the_wait_for_a_lock(pool)

application = ProtocolTypeRouter({"http": http_application, "websocket": websocket_application})
