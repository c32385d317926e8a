"""Which addresses the server may call."""

import re

from django.conf import settings

from engine.refusal import Refusal

# One narrow shape and no URL parser, so that the host checked here is the host that any client would call.
_WEBHOOK = re.compile(
    r"(?P<scheme>https?)://(?P<host>[A-Za-z0-9.-]+(?P<port>:\d{1,5})?)"
    r"/api(?:/v\d+)?/webhooks/(?P<id>\d{1,30})/[\w-]{1,200}/?(?:\?thread_id=\d{1,30})?",
    re.ASCII,
)


def check_allowed(url: str) -> None:
    """Refuses a URL that is not a webhook on an allowed host. No message repeats it, as it is secret."""
    found = _WEBHOOK.fullmatch(url)
    if not found:
        raise Refusal(
            "That is not a webhook's address. Use Discord's “Copy Webhook URL”, "
            "which gives one like https://discord.com/api/webhooks/123/abc."
        )
    if found["host"].lower() not in settings.WEBHOOK_HOSTS:
        hosts = ", ".join(settings.WEBHOOK_HOSTS)
        raise Refusal(f"This site sends only to these hosts: {hosts}. Its admin can add others.")
    if found["scheme"] != "https" and not found["port"]:
        raise Refusal("The address must start with https://.")


def without_token(url: str) -> str:
    """Returns a webhook's host and id, without its secret token."""
    found = _WEBHOOK.fullmatch(url)
    return f"{found['host']}/api/webhooks/{found['id']}/…" if found else ""
