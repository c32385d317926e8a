"""`{% unread_threads %}`, for the tabs of a campaign's pages."""

from django import template

from games.reads.unread import FirstUnread, first_unread

register = template.Library()


@register.simple_tag(takes_context=True)
def unread_threads(context: template.Context) -> FirstUnread:
    """Returns each thread's first unread post, reusing the context's `first_unread` if it has one."""
    reader, known = context["reader"], context.get("first_unread")
    if not reader.has_joined:
        return {}
    return first_unread([reader])[0] if known is None else dict(known)
