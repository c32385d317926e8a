"""The ASGI application: pages and the API over HTTP, and live updates over websockets."""

import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "turnpost.settings")
os.environ.setdefault("TURNPOST_PROCESS", "web")

application = ProtocolTypeRouter({"http": get_asgi_application()})
