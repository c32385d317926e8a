"""`{% unread_threads %}`, for the tabs of a campaign's pages."""

from django import template

from games.reads.unread import FirstUnread, first_unread

register = template.Library()


@register.simple_tag(takes_context=True)
def unread_threads(context: template.Context) -> FirstUnread:
    """A thread's own page has learnt them already, as it moved the read mark."""
    reader, known = context["reader"], context.get("first_unread")
    if not reader.has_joined:
        return {}
    return first_unread([reader])[0] if known is None else dict(known)
