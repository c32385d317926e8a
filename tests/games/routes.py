"""Every route in the URL configuration, so that a new one is walked without being listed."""

import itertools
import re

from django.urls import URLResolver


def routes(patterns, prefix=""):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)


def addresses(route, values):
    """Every way to fill the route in. An unknown kind of parameter fails, so that it gets values here."""
    parameter = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:(\w+):)?(\w+)>")
    kinds = [kind if kind in values else group or name for group, kind, name in parameter.findall(route)]
    for chosen in itertools.product(*(values[kind] for kind in kinds)):
        address = route
        for value in chosen:
            address = parameter.sub(str(value), address, count=1)
        yield "/" + address.replace("^", "").replace("$", "")
