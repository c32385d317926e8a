"""Holds a new character to the steps of creation that its ruleset declares."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from engine.english import signed
from engine.events import Fact
from engine.events.screen import MeterRuleSet
from engine.mechanics import formulas
from engine.names import figure_key
from engine.refusal import Refusal
from engine.ruleset.lookup import ruleset_named
from engine.sheet import Allotment, Budget, CreationStep, PointBuy, SheetField, Shop, read_stats
from engine.world.audience import GM_ONLY, Viewer
from engine.world.character import Character
from engine.world.limits import MAX_ON_SHEET, within
from engine.world.meter import Meter, MeterRule
from engine.world.screen import EVERY_SHEET
from engine.world.state import State


def budgets(state: State, character: Character) -> list[Budget]:
    """Returns how the character stands against each limit of creation. It may be a draft that breaks them."""
    steps = ruleset_named(state.ruleset).creation(state, character)
    own = _own_stats(state, character, steps)
    found = []
    for step in steps:
        match step:
            case Allotment():
                found.append(_allotted(step, character))
            case PointBuy():
                found.append(_bought(step, character, own if step.own else {}))
            case Shop():
                found.append(_spent(step, character))
                found += [step.slots(character)] if step.slots else []
    found += ruleset_named(state.ruleset).budgets(state, character)
    strays = list(_strays(state, character, steps, own)) if steps else []
    return [*found, Budget("Sheet", "not allowed", " ".join(strays))] if strays else found


def with_stats(state: State, character: Character, given: Mapping[str, int]) -> Character:
    """Gives the character its stats: the base values, then those from its answers, then those given."""
    ruleset = ruleset_named(state.ruleset)
    answered = {**character.stats, **ruleset.starting_stats(character)}
    stats = {**ruleset.base_stats, **state.screen.stats, **answered, **given}
    return replace(
        character, stats={name: n for name, n in stats.items() if n or not ruleset.rare_stat(name)}
    )


def with_meters(state: State, character: Character, given: Mapping[str, int], maker: Viewer) -> Character:
    """Adds the meters and works out the formulas. A number given under a meter's name is that meter's."""
    ruleset, rules = ruleset_named(state.ruleset), _meter_rules(state, character)
    on_others = {name for each in state.cast() if maker.sees(each.audience) for name in each.meters}
    on_others -= {*ruleset.base_stats, *state.screen.stats, *state.own.formulas}
    sizes = {name: n for name, n in given.items() if name in rules or name in on_others}
    if not maker.is_gm:
        has_steps = bool(ruleset.creation(state, character))
        built_in = {rule.name for rule in ruleset.meters(state, character)}
        for name in sizes:
            if has_steps or name in built_in:
                raise Refusal(f"{name} is a meter, which this game's rules set. Leave it out of the stats.")
    meters = {name: rule.fresh() for name, rule in rules.items() if rule.maximum}
    meters |= {name: sized(rules.get(name, MeterRule(name, 1)), n) for name, n in sizes.items()}
    stats = {name: n for name, n in character.stats.items() if name not in sizes}
    return formulas.derived(state, replace(character, stats=stats, meters=meters), given)


def sized(rule: MeterRule, number: int) -> Meter:
    """Makes a meter from one number: `hp 20` is 20/20, but one that does not start full only starts there."""
    within(number, f"The meter {rule.name}", rule.minimum)
    starts_full = rule.start in (None, rule.maximum)
    return Meter(rule.name, number, number if starts_full and number > 0 else max(number, rule.maximum))


def own_meter_rules(state: State, character: Character) -> list[Fact]:
    """Makes a rule for each meter of a new sheet that is not one that every sheet has."""
    usual = _meter_rules(state, character)
    return [
        Fact(MeterRuleSet(character.id, name, MeterRule(name, meter.maximum)), GM_ONLY)
        for name, meter in character.meters.items()
        if name not in usual
    ]


def _meter_rules(state: State, character: Character) -> dict[str, MeterRule]:
    built_in = ruleset_named(state.ruleset).meters(state, character)
    return {rule.name: rule for rule in built_in} | state.screen.meter_rules.get(EVERY_SHEET, {})


def proper_stats(state: State, typed: Mapping[str, int]) -> dict[str, int]:
    ruleset = ruleset_named(state.ruleset)
    stats = {ruleset.rare_stat(name) or name: value for name, value in typed.items()}
    if len(stats) < len(typed):
        raise Refusal("A stat is given twice, under two spellings. Leave one out.")
    return read_stats(stats)


def dealt_stats(steps: Sequence[CreationStep], given: Mapping[str, int]) -> dict[str, int]:
    """Returns the default values of each step in which `given` sets no stat."""
    dealt: dict[str, int] = {}
    for step in steps:
        if isinstance(step, Allotment | PointBuy) and not any(stat.name in given for stat in step.stats):
            values = step.values if isinstance(step, Allotment) else [stat.usual for stat in step.stats]
            dealt |= {stat.name: n for stat, n in zip(step.stats, values, strict=True) if n is not None}
    return dealt


def usual_wares(steps: Sequence[CreationStep]) -> tuple[str, ...]:
    return tuple(
        each.name for step in steps if isinstance(step, Shop) for each in step.wares if each.is_usual
    )


def change_left(steps: Sequence[CreationStep], character: Character) -> int:
    shops = (step for step in steps if isinstance(step, Shop) and step.keeps_change)
    return sum(shop.funds - _bill(shop, character) for shop in shops)


def _allotted(step: Allotment, character: Character) -> Budget:
    chosen = Counter(character.stats[stat.name] for stat in step.stats if stat.name in character.stats)
    left, extra = Counter(step.values) - chosen, chosen - Counter(step.values)
    if not left:
        return Budget(step.title, "all placed")
    unplaced = ", ".join(map(signed, left.elements()))
    problem = f"{step.title} take {', '.join(map(signed, step.values))}, one each."
    if extra:
        problem += f" You have too many at {', '.join(map(signed, extra))}."
    return Budget(step.title, f"{unplaced} to place", f"{problem} Still to place: {unplaced}.")


def _bought(step: PointBuy, character: Character, own: Mapping[str, int]) -> Budget:
    values = {stat.label: character.stats.get(stat.name, step.free_value) for stat in step.stats}
    added = Counter({stat.label: step.added.get(stat.name, 0) for stat in step.stats})
    bought = {name: value - added[name] for name, value in {**values, **own}.items()}
    # A free raise saves most where the value is highest.
    for _ in range(min(step.raises, MAX_ON_SHEET)):
        highest = max(bought, key=bought.__getitem__)
        bought[highest] -= bought[highest] > step.free_value
    spent = sum(step.prices.get(value, 0) for value in bought.values())
    if step.limits:
        low, high = step.limits
        problem = next(
            (f"{name} must be from {low} to {high}." for name, n in values.items() if not low <= n <= high),
            "",
        )
        told = (
            f"more than {step.points}"
            if max(bought.values()) > max(step.prices)
            else f"{spent} of {step.points}"
        )
        return Budget(step.title, f"{told} points", problem)
    problem = ""
    if unpriced := [name for name, value in bought.items() if value not in step.prices]:
        shown = signed if min(step.prices) < 0 else str
        ends = (shown(end(step.prices) + added[unpriced[0]]) for end in (min, max))
        problem = f"{unpriced[0]} must be from {' to '.join(ends)}."
    elif len(own) > step.own:
        problem = f"You may add {step.own} {step.title.lower()} of your own, not {len(own)}."
    elif spent > step.points:
        problem = f"{step.title} cost {spent} points, and you have {step.points}. Lower some of them."
    return Budget(step.title, f"{spent} of {step.points} points", problem)


def _bill(shop: Shop, character: Character) -> int:
    return sum(ware.price * character.items.get(ware.name, 0) for ware in shop.wares)


def _spent(shop: Shop, character: Character) -> Budget:
    bill, problem = _bill(shop, character), ""
    if bill > shop.funds and not shop.currency:
        problem = f"{shop.title}: you have picked {bill}, and may have {shop.funds}. Put something back."
    elif bill > shop.funds:
        problem = f"That comes to {bill} {shop.currency}, and you have {shop.funds}. Put something back."
    elif hoard := next((ware for ware in shop.wares if character.items.get(ware.name, 0) > ware.most), None):
        problem = f"You may take only {hoard.most} of {hoard.name}."
    return Budget(shop.title, f"{bill} of {shop.funds} {shop.currency}".strip(), problem)


def _fixed_stats(state: State, steps: Sequence[CreationStep]) -> dict[str, int]:
    """Returns the stats that every sheet has and that no step lets a player set."""
    chosen = {stat.name for step in steps if isinstance(step, Allotment | PointBuy) for stat in step.stats}
    chosen |= _stat_fields(state).keys()
    usual = {**ruleset_named(state.ruleset).base_stats, **state.screen.stats}
    return {name: value for name, value in usual.items() if name not in chosen}


def _stat_fields(state: State) -> dict[str, SheetField]:
    return {
        figure_key(each.name): each for each in ruleset_named(state.ruleset).fields(state) if each.is_stat
    }


def _own_stats(state: State, character: Character, steps: Sequence[CreationStep]) -> dict[str, int]:
    known = {stat.name for step in steps if isinstance(step, Allotment | PointBuy) for stat in step.stats}
    known |= {*_fixed_stats(state, steps), *_stat_fields(state), *state.own.formulas}
    return {name: value for name, value in character.stats.items() if name not in known}


def _strays(
    state: State, character: Character, steps: Sequence[CreationStep], own: Mapping[str, int]
) -> Iterator[str]:
    for name, value in _fixed_stats(state, steps).items():
        if character.stats.get(name, value) != value:
            yield f"Only the GM sets {name}."
    for name, field in _stat_fields(state).items():
        if name in character.stats and str(character.stats[name]) not in field.choices:
            yield f"{field.label} must be from {field.choices[0]} to {field.choices[-1]}."
    meters = {rule.name for rule in ruleset_named(state.ruleset).meters(state, character)}
    for name in own:
        if name in meters or not any(isinstance(step, PointBuy) and step.own for step in steps):
            yield f"This game has no place for a stat called {name}."
    wares = {ware.name for step in steps if isinstance(step, Shop) for ware in step.wares}
    for name in sorted(character.items.keys() - wares):
        yield f"{name} is not on sale."
