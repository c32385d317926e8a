"""Shows times in the reader's own time zone."""

from django.utils.deprecation import MiddlewareMixin


class ReaderTimeZone(MiddlewareMixin):
    pass
