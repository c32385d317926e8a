"""Sets off the passives that wait for a moment, such as `on hurt: ...`."""

from collections.abc import Iterable, Mapping, Sequence

from engine.effects.passives import Passives, source_of
from engine.effects.play import Play
from engine.effects.rules import rules_of
from engine.effects.running import run
from engine.effects.situation import Situation
from engine.effects.standing import Standing
from engine.names import name_key
from engine.turn import Turn
from engine.world.audience import shared
from engine.world.character import Character

MET = "met"
# Triggers set each other off. This is far more than a fight needs, and well within Python's stack.
MAX_DEPTH = 30
# A GM's own trigger may set off two more, so a chain is also held to a number of events.
MAX_EVENTS = 2_000
_CHAIN_BEGAN = "facts before the chain of triggers"


def fire(
    turn: Turn,
    moment: str,
    character: Character,
    target: Character | None = None,
    tags: Iterable[str] = (),
    numbers: Mapping[str, int] | None = None,
    *,
    of: Sequence[Standing] | None = None,
) -> None:
    """Fires the character's own triggers, or those that it is given, such as `of` a condition just ended."""
    character, target = turn.sheet(character), target and turn.sheet(target)
    passives, rules = Passives(turn.state, character), rules_of(turn.state)
    if not (passives.waits_for(moment) if of is None else of):
        return
    depth = next((n for n in range(MAX_DEPTH) if ("trigger", n) not in turn.noted), None)
    if depth == 0:
        turn.tallies[_CHAIN_BEGAN] = len(turn.facts)
    began = turn.tallies[_CHAIN_BEGAN]
    if depth is None or len(turn.facts) - began > MAX_EVENTS:
        if ("cut", began) not in turn.noted:
            turn.noted.add(("cut", began))
            turn.skip("Abilities kept setting each other off, so the chain was cut here.")
        return
    figures = {**(numbers or {}), "moment": len(turn.facts)}
    known = frozenset({*tags, *_newly(turn, character)})
    situation = rules.seen(turn.state, Situation(character, target, known, figures))
    turn.noted.add(("trigger", depth))
    try:
        for each in passives.find(moment, situation) if of is None else passives.holding(of, situation):
            if of is None and each.lasting and _has_ended(turn, each):
                continue
            targets, (source, levels) = (target.id,) if target else (), source_of(turn.state, each)
            play = Play(
                turn, each.entry, character.id, targets, set(each.entry.tags), figures | levels, source.id
            )
            if rules.triggered(play, each, tags) and _is_due(turn, each, target):
                with (
                    turn.as_ruling(False),
                    turn.about(turn.subject, shared(turn.audience, character.audience)),
                ):
                    run(play, each.rule.then)
    finally:
        turn.noted.discard(("trigger", depth))


def fire_for(play: Play, moment: str) -> None:
    fire(play.turn, moment, play.user, play.target, play.tags, play.numbers)


def _newly(turn: Turn, character: Character) -> list[str]:
    """A tag such as “newly prone” for each condition that has come since the actions were posted."""
    before = turn.first_state.characters.get(character.id, character).conditions
    return [f"newly {name}" for name in character.conditions if name not in before]


def _has_ended(turn: Turn, standing: Standing) -> bool:
    """Whether an earlier trigger of the same moment has ended the condition that this one comes from."""
    name = standing.entry.name
    return standing.holder.has(name) and not turn.sheet(standing.holder).has(name)


def _is_due(turn: Turn, standing: Standing, target: Character | None) -> bool:
    """One marked `once` fires once a round, and one marked `first` once for each target."""
    if "first" in standing.rule.words and target:
        met = f"{MET} {target.id}:{name_key(standing.entry.name)}"
        if met in turn.sheet(standing.holder).marks:
            return False
        turn.mark(standing.holder, met, True)
    return "once" not in standing.rule.words or first_this_round(turn, standing.holder, standing.entry.name)


def first_this_round(turn: Turn, character: Character, what: str) -> bool:
    first = (what, character.id) not in turn.noted
    turn.noted.add((what, character.id))
    return first
