"""Brings readers back to the page that they left to sign in."""

from urllib.parse import urlencode

from django.template import Context, Library
from django.urls import reverse

register = Library()


@register.simple_tag(takes_context=True)
def coming_back(context: Context) -> str:
    """The `?next=` for a link to sign in or up. An account page passes on the one it was given."""
    request = context.get("request")
    if request is None:
        return ""
    on_profile = request.resolver_match and request.resolver_match.url_name == "profile"
    if request.path.startswith(reverse("account_settings")) and not on_profile:
        destination = request.POST.get("next") or request.GET.get("next")
    else:
        destination = request.get_full_path() if request.method == "GET" else None
    return f"?{urlencode({'next': destination})}" if destination and destination != "/" else ""
