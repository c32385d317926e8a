"""The fields and the steps of creation that a campaign's pack declares."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from engine.effects.holdings import holdings
from engine.names import figure_key, name_key
from engine.ruleset.pack_offers import Offered, entries_among, options_of
from engine.sheet import Allotment, CreationStep, PointBuy, SheetField, Shop, Stat, Ware
from engine.world.character import Character
from engine.world.entry import OPTION
from engine.world.pack import pack_of
from engine.world.pack_sheet import Field, Step
from engine.world.state import State


def fields(state: State) -> tuple[SheetField, ...]:
    return tuple(_field(state, each) for each in pack_of(state).sheet.fields)


def steps(state: State, character: Character) -> Iterator[CreationStep]:
    bare = replace(character, items={}, traits={})
    for step in pack_of(state).sheet.steps:
        offered = Offered(state, bare, step)
        if step.values:
            stats = tuple(
                Stat(figure_key(name), label, group=step.title) for name, label in step.stats.items()
            )
            yield Allotment(step.title, step.help, stats, tuple(step.values))
        elif step.stats:
            yield _point_buy(offered)
        elif offered.count and offered.entries:
            yield _shop(offered)


def _field(state: State, field: Field) -> SheetField:
    choices = field.choices
    if field.among:
        choices = sorted(each.name for each in entries_among(state, [f"{OPTION}, {field.among}"]))
    elif field.range:
        choices = [str(number) for number in range(field.range[0], field.range[1] + 1)]
    default = str(field.default) if str(field.default) in choices or not choices else ""
    return SheetField(
        name_key(field.name),
        "text",
        field.label or field.name.capitalize(),
        field.help,
        choices=tuple(choices),
        default=default or (choices[0] if field.range else ""),
        leads=bool(field.among or field.range),
        is_stat=bool(field.range),
    )


def _point_buy(offered: Offered) -> PointBuy:
    step, names = offered.step, [figure_key(name) for name in offered.step.stats]
    prices = {int(value): price for value, price in step.prices.items()}
    options = options_of(offered.state, offered.character)
    giver = options.pop(name_key(step.added_by), None)
    added = {name: giver.figures[name] for name in names if giver and name in giver.figures}
    suggested = {name: n for each in options.values() for name, n in each.figures.items()}
    cheapest = min(prices, key=prices.__getitem__)
    plain = offered.state.screen.stats
    usual = Counter({name: suggested.get(name, plain.get(name, cheapest)) for name in names})
    usual.update(added)
    for _ in range(min(offered.count, len(names) * max(prices))):
        if room := [name for name in names if usual[name] < most_of(step)]:
            usual[max(room, key=usual.__getitem__)] += 1
    stats = tuple(
        Stat(name, label, group=step.title, usual=usual[name])
        for name, label in zip(names, step.stats.values(), strict=True)
    )
    limits = (step.range[0], step.range[1]) if step.range else None
    return PointBuy(
        step.title, step.help, stats, step.points, prices, added=added, raises=offered.count, limits=limits
    )


def most_of(step: Step) -> int:
    """How high a stat of this step can be raised."""
    return step.range[1] if step.range else max([*step.values, *map(int, step.prices)])


def _shop(offered: Offered) -> Shop:
    """What the character's options already bring is not offered again."""
    step = offered.step
    brought = {each.name for each in holdings(offered.state, offered.character).entries.values()}
    entries = [each for each in offered.entries if each.name not in brought]
    usual = offered.usual(entries)
    # Where the rules take any weapon they take the first, so suggested items keep the pack's order.
    first = {name: place for place, name in enumerate(usual)}
    if not step.by:
        entries.sort(key=lambda each: first.get(each.name, len(first)) if each.kind == "item" else len(first))
    wares = tuple(
        Ware(
            each.name,
            1,
            f"{step.by.capitalize()} {offered.rank(each)}" if step.by else "",
            description=each.text,
            is_usual=each.name in usual,
        )
        for each in entries
    )
    return Shop(step.title, step.help, wares, offered.count, "", is_folded=bool(usual))
