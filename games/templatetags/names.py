"""The names of a sheet's figures, as a page shows them."""

from django import template

register = template.Library()


@register.filter
def spaced(name: str) -> str:
    return name.replace("_", " ")
