"""The site: settings, ASGI, the Celery app and the `turnpost` command."""
