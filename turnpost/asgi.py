"""The ASGI application: pages and the API over HTTP, and live updates over websockets."""

import os

from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.asgi import get_asgi_application

from turnpost.body_limit import with_body_limit
from turnpost.pooled_postgres import use_a_pool

if not settings.configured:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "turnpost.settings")
    use_a_pool()

http_application = with_body_limit(get_asgi_application())

# It imports models, which need Django loaded first.
from games.live.routing import websocket_application  # noqa: E402

application = ProtocolTypeRouter({"http": http_application, "websocket": websocket_application})
