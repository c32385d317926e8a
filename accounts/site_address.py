"""Makes links that are read away from the site: in a mail, a chat or a terminal."""

from urllib.parse import urljoin

from django.conf import settings


def on_site(path: str) -> str:
    """Built on SITE_URL, never on a request's Host header, which its sender chooses."""
    return urljoin(settings.SITE_URL, path)
