"""The masthead's count of unread notices."""

from django import template

from games.reads.notices import unread_count

register = template.Library()
register.filter("unread_notices", unread_count)
