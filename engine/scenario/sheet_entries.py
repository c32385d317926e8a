"""Writes a character as the entry that would make it again.

A ruleset adds to a new sheet, such as a starting kit. So the entry is tried out, and then corrected.
"""

from collections import Counter
from collections.abc import Collection

from msgspec.structs import replace

from engine.commands.cast import AddCharacter
from engine.consequence import SELF, ApplyCondition
from engine.effects.adjusting import adjust
from engine.effects.creatures import USUAL_PLAN, creature_of
from engine.effects.harm import TEMPORARY
from engine.effects.verbs.condition import Is
from engine.events import fold
from engine.mechanics.formulas import adjustment, formula_for
from engine.moves.tactics import sends_wandering
from engine.reading.tactics import write_tactic
from engine.refusal import Refusal
from engine.ruleset.lookup import new_turn, ruleset_named
from engine.ruleset.pack_choices import is_learnt
from engine.sheet import write_trait
from engine.world.character import Character
from engine.world.condition import Condition
from engine.world.plan import Plan
from engine.world.prepared import CharacterEntry
from engine.world.state import State
from engine.world.trait import Trait

# More of one item than this are given by a consequence, and not listed.
MOST_LISTED = 10


def character_entry(state: State, character: Character, among: Collection[int] = ()) -> CharacterEntry:
    """Returns the character's entry, without its place or a ruleset's counts, such as rounds in a gun.

    `among` are the characters of the same file, whom a condition may name as its cause.
    """
    conditions = [_condition(state, each, among) for each in character.conditions.values()]
    temporary, character = character.meters.get(TEMPORARY), _less_its_conditions(state, character)
    plan = state.screen.plans.get(character.id, Plan())
    fields = {each.name for each in ruleset_named(state.ruleset).fields(state)}
    entry = CharacterEntry(
        character.name,
        npc=character.is_npc,
        hidden=character.hidden,
        sheet={name: text for name, text in character.details.items() if name in fields},
        reactions=character.reactions,
        conditions=[line for lines in conditions for line in lines],
        tactic=write_tactic(state, plan.tactic).splitlines(),
        wanders=plan.wanders and not sends_wandering(state, plan.tactic),
        group=plan.group,
    )
    if creature := creature_of(state, character):
        # An empty line says that it has no tactic, and no line at all that it has the usual one.
        is_usual = plan.tactic == USUAL_PLAN.tactic or not character.is_npc
        entry = replace(entry, like=creature.name, tactic=[] if is_usual else entry.tactic or [""])
    entry = _with_stats(state, character, _with_items(state, character, entry))
    made = _made(state, entry)
    own_rules = state.screen.meter_rules.get(character.id, {})
    meters = made.meters | {name: rule.fresh() for name, rule in own_rules.items()}
    resized = {
        name: e.maximum for name, e in character.meters.items() if meters.get(name, e).maximum != e.maximum
    }
    items = {
        name: character.items.get(name, 0) - made.items.get(name, 0) for name in made.items | character.items
    }
    return replace(
        entry,
        money=character.money - made.money,
        traits=[write_trait(each) for key, each in character.traits.items() if made.traits.get(key) != each],
        then=[
            *(f"stat {name} = {n}" for name, n in character.stats.items() if name not in made.stats),
            *(
                f"{'gains' if more > 0 else 'loses'} {abs(more)} {name}"
                for name, more in items.items()
                if more
            ),
            *(f"max {name} = {maximum}" for name, maximum in resized.items()),
            *([f"gains {temporary.value} temporary points"] if temporary else []),
            *(f"self chooses {each.count} from {', '.join(each.options)}" for each in character.picks),
        ],
        pools={
            name: e.value
            for name, e in character.meters.items()
            if name not in meters or meters[name].value != e.value
        },
    )


def unhurt_copy(state: State, model: Character, resized: Collection[str] = ()) -> CharacterEntry:
    """Returns an entry for one more like `model` in a stage, less the meters whose names are in `resized`."""
    entry = character_entry(state, model)
    resizing = {f"max {name} = {each.maximum}": name for name, each in model.meters.items()}
    unusual = {resizing[line] for line in entry.then if line in resizing}
    unusual |= state.screen.meter_rules.get(model.id, {}).keys()
    unusual -= set(resized)
    return replace(
        entry,
        pools={name: each.maximum for name, each in model.meters.items() if name in unusual},
        then=[line for line in entry.then if line not in resizing],
    )


def _made(state: State, entry: CharacterEntry) -> Character:
    empty = replace(state, characters={}, options=state.options | {"status": "active"})
    command = AddCharacter(
        state.gms()[0],
        entry.name,
        entry.stats,
        entry.npc,
        sheet=entry.sheet,
        items=tuple(entry.items),
        unclaimed=not entry.npc,
        like=entry.like,
    )
    return fold(empty, command.decide(empty)).characters[state.last_id + 1]


def _with_items(state: State, character: Character, entry: CharacterEntry) -> CharacterEntry:
    """Lists the items that a new sheet may start with, less those that it is given anyhow."""

    def may_start_with(name: str) -> bool:
        try:
            return name in _made(state, replace(entry, items=[name])).items
        except Refusal:
            return False

    listed = Counter(
        {name: n for name, n in character.items.items() if n <= MOST_LISTED and may_start_with(name)}
    )
    given = Counter(_made(state, replace(entry, items=[*listed.elements()])).items) - listed
    # These change the numbers of a new sheet, so they must be there when it is made.
    learnt = (e.name for e in character.traits.values() if e == Trait(e.name) and is_learnt(state, e.name))
    return replace(entry, items=[*(listed - given).elements(), *learnt])


def _with_stats(state: State, character: Character, entry: CharacterEntry) -> CharacterEntry:
    """Lists the stats that differ from a new sheet's, but for any that the ruleset would refuse."""
    usual, ruleset = _made(state, entry).stats, ruleset_named(state.ruleset)
    stats = {
        name: n
        for name, n in character.stats.items()
        if usual.get(name) != n
        and not formula_for(state, character, name)
        and (name in usual or not ruleset.base_stats or ruleset.rare_stat(name))
    }
    if moved := {name for name in stats if adjustment(character, name)}:
        # What passives work out from the rest is left to them.
        rest = _made(state, replace(entry, stats={name: stats[name] for name in stats if name not in moved}))
        stats = {name: n for name, n in stats.items() if name not in moved or rest.stats.get(name) != n}
    made = _made(state, replace(entry, stats=stats)).stats
    return replace(entry, stats={name: n - (made.get(name, n) - n) for name, n in stats.items()})


def _less_its_conditions(state: State, character: Character) -> Character:
    """Without what its conditions do to its figures, since they will do it again."""
    turn = new_turn(state.with_character(replace(character, conditions={})))
    if character.conditions:
        adjust(turn, character)
    bare, meters = turn.sheet(character), {}
    for name, meter in character.meters.items():
        if plain := bare.meters.get(name):
            gained = max(meter.maximum - plain.maximum, 0)
            meters[name] = replace(plain, value=max(meter.value - gained, min(meter.value, 1)))
        elif character.is_down:
            # Falling brings these meters back, and it is the life meter that is set first.
            meters[name] = meter
    meters.pop(TEMPORARY, None)
    return replace(bare, meters=meters)


def _condition(state: State, condition: Condition, among: Collection[int]) -> list[str]:
    """One line for each who keeps it going."""
    order = ApplyCondition(
        SELF, condition.name, condition.rounds or None, condition.modifier, condition.stops
    )
    orders = []
    for tie in condition.ties:
        tied = replace(order, until=tie.until, save=tie.save, against=tie.against)
        orders.append(replace(tied, needs=tie.needs, power=tie.power, by=tie.by) if tie.by in among else tied)
    return [Is().predicate(state, each).removeprefix("is ") for each in orders or [order]]
