"""Boils the facts of a long wait down to few: one for each thing that changed again and again."""

from collections.abc import Hashable, Sequence

from msgspec.structs import replace

from engine.events import Event, Fact, ruling, sheet, world


def condensed(facts: Sequence[Fact], weights: Sequence[int]) -> list[Fact]:
    """Returns fewer facts that fold to the same state for every viewer. A weight is how often one happened.

    Of the facts that set one thing the last is kept, and it carries the sum of their amounts.
    """
    kept: list[Fact] = []
    places: dict[Hashable, int] = {}
    for fact, weight in zip(reversed(facts), reversed(weights), strict=True):
        event, topic = fact.event, _topic(fact.event)
        if isinstance(event, sheet.MeterChanged) and fact.cause:
            topic = topic, fact.cause.spent_on
        if _changes_sight(event):
            places.clear()
        if isinstance(event, sheet.ConditionSet):
            places[_topic(sheet.ConditionCounted(event.character, event.name, 0)), fact.audience] = -1
        place = places.get((topic, fact.audience)) if topic else None
        if place is None:
            places[topic, fact.audience] = len(kept)
            kept.append(_added(fact, event, weight - 1))
        elif place >= 0:
            kept[place] = _added(kept[place], event, weight)
    return kept[::-1]


def _changes_sight(event: Event) -> bool:
    """Whether the event changes who sees a thing. No facts are merged across such an event."""
    if isinstance(event, world.TimerSet):
        return event.how == "shown"
    return isinstance(event, world.CharacterShown | world.SightLost)


def _topic(event: Event) -> Hashable:
    kind = type(event)
    match event:
        case sheet.MeterChanged(character, amount, meter):
            return kind, character, meter.name, amount > 0
        case sheet.ItemsChanged(character, name, amount):
            return kind, character, name, amount > 0
        case sheet.MoneyChanged(character, amount):
            return kind, character, amount > 0
        case sheet.ConditionSet(character, name, condition):
            return kind, character, name, condition is None
        case sheet.MeterRested() | sheet.ConditionCounted() | sheet.MarkSet() | sheet.StatSet():
            return kind, event.character, event.name
        case world.TimerSet(timer, how):
            return kind, timer.id, how
        case world.TimerEnded(name, fired):
            return kind, name, fired
        case ruling.Narrated() | ruling.Skipped() | world.NoiseHeard():
            return event
    return None


def _added(fact: Fact, other: Event, times: int) -> Fact:
    """Adds `other` to the fact so many times. The sum has no key, so the GM cannot change it on the desk."""
    event = fact.event
    if not times:
        return fact
    if isinstance(event, sheet.MeterChanged) and isinstance(other, sheet.MeterChanged):
        event = replace(event, excess=event.excess + times * other.excess)
    if isinstance(event, sheet.MeterChanged | sheet.ItemsChanged | sheet.MoneyChanged):
        event = replace(event, amount=event.amount + times * getattr(other, "amount", 0))
    elif isinstance(event, world.TimerEnded):
        event = replace(event, times=event.times + times)
    return Fact(event, fact.audience, fact.cause and replace(fact.cause, key=""))
