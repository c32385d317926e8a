"""The Jinja templates: the parts that a page repeats, where Django's own engine is several times slower."""

from datetime import datetime
from functools import cache

from django import template
from django.conf import settings
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from games.addresses import address_of
from games.reads.polls import seen_poll
from games.reads.post_action import action_under
from games.templatetags.game import hue, percent

register = template.Library()


@register.simple_tag
def compiled(template_name: str, **values: object) -> SafeString:
    return mark_safe(_environment().get_template(template_name).render(values))


def _day(moment: datetime) -> str:
    local = timezone.localtime(moment)
    return f"{local.day} {local:%b}"


def _day_and_time(moment: datetime, *, with_year: bool = True) -> str:
    local = timezone.localtime(moment)
    return f"{local.day} {local:%b %Y, %H:%M}" if with_year else f"{local.day} {local:%b, %H:%M}"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(settings.TEMPLATES[0]["DIRS"]),  # type: ignore[arg-type]
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
    )
    environment.globals |= {"url": address_of, "action_under": action_under, "seen_poll": seen_poll}
    environment.filters |= {"day": _day, "day_and_time": _day_and_time, "hue": hue, "percent": percent}
    return environment
