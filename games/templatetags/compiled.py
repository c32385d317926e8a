"""The Jinja templates: the parts that a page repeats, where Django's own engine is several times slower."""

from datetime import datetime
from functools import cache, lru_cache

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils import dateformat, timezone
from django.utils.safestring import SafeString, mark_safe
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from games.templatetags.game import hue

register = template.Library()


@register.simple_tag
def compiled(template_name: str, **values: object) -> SafeString:
    return mark_safe(_environment().get_template(template_name).render(values))


@lru_cache(maxsize=1024)
def _url(route: str, *arguments: object) -> str:
    return reverse(route, args=arguments)


def _date(moment: datetime, pattern: str) -> str:
    return dateformat.format(timezone.localtime(moment), pattern)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(settings.TEMPLATES[0]["DIRS"]),  # type: ignore[arg-type]
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
    )
    environment.globals["url"] = _url
    environment.filters |= {"date": _date, "hue": hue}
    return environment
