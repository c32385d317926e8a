"""Failed background work, for the desk and for the admin's link in the masthead."""

from django import template

from games.reads.task_failures import for_the_admin, set_aside_in

register = template.Library()
register.filter("set_aside", set_aside_in)


@register.simple_tag
def count_task_failures() -> int:
    return for_the_admin().count()
