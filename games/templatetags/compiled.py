"""The Jinja templates: the parts that a page repeats, where Django's own engine is several times slower."""

import calendar
from datetime import datetime
from functools import cache

from django import template
from django.conf import settings
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from games.templatetags.addresses import address
from games.templatetags.game import hue

register = template.Library()
# Quicker than strftime, which a page would call fifty times.
_MONTHS = list(calendar.month_abbr)


@register.simple_tag
def compiled(template_name: str, **values: object) -> SafeString:
    return mark_safe(_environment().get_template(template_name).render(values))


def _day(moment: datetime) -> str:
    local = timezone.localtime(moment)
    return f"{local.day} {_MONTHS[local.month]}"


def _day_and_time(moment: datetime, *, with_year: bool = True) -> str:
    local = timezone.localtime(moment)
    year = f" {local.year}" * with_year
    return f"{local.day} {_MONTHS[local.month]}{year}, {local.hour:02}:{local.minute:02}"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(settings.TEMPLATES[0]["DIRS"]),  # type: ignore[arg-type]
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
    )
    environment.globals["url"] = address
    environment.filters |= {"day": _day, "day_and_time": _day_and_time, "hue": hue}
    return environment
