"""`{% form_tokens %}`, which every form that posts has in place of Django's `{% csrf_token %}`."""

import secrets

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag(takes_context=True)
def form_tokens(context: template.Context) -> SafeString:
    """The CSRF token, and a key that is new for each form on each page, by which it acts once."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="once" value="{}">',
        context.get("csrf_token", ""),
        secrets.token_urlsafe(16),
    )
