"""The time zones that a reader may choose."""

from functools import cache
from zoneinfo import available_timezones


@cache
def known_time_zones() -> frozenset[str]:
    """UTC and the zones named for places. Etc/GMT+5 and its kin have their signs backwards."""
    places = {zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/")}
    return frozenset({"UTC", *places})


def time_zone_choices() -> list[tuple[str, str]]:
    """The city comes first, so that typing its name in the list finds it."""
    choices = [(zone, _label(zone)) for zone in known_time_zones() - {"UTC"}]
    return [("UTC", "UTC"), *sorted(choices, key=lambda choice: choice[1])]


def _label(zone: str) -> str:
    *regions, city = zone.replace("_", " ").split("/")
    return f"{city} ({', '.join(reversed(regions))})"
