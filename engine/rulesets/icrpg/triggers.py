"""Sets off the passives that wait for a moment, such as `on hit: ...`."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from engine.effects.play import Play
from engine.effects.running import run
from engine.effects.situation import Situation
from engine.rulesets.icrpg import circumstances
from engine.rulesets.icrpg.edges import MAKER, Edge, Edges, is_down
from engine.rulesets.icrpg.holdings import mark_of, tags_of
from engine.turn import Turn
from engine.world.character import Character

MET = "met"
# Triggers set each other off. This is far more than a fight needs, and well within Python's stack.
MAX_DEPTH = 30
# A GM's own trigger may set off two more, so a chain is also held to a number of events.
MAX_EVENTS = 2_000


class _Chain(NamedTuple):
    began: int


def fire(
    turn: Turn,
    moment: str,
    character: Character,
    target: Character | None = None,
    tags: Iterable[str] = (),
    numbers: Mapping[str, int] | None = None,
) -> None:
    """At 0 HP only the conditions that one is under still do anything."""
    character, target = turn.sheet(character), target and turn.sheet(target)
    edges = Edges(turn.state, character)
    if not edges.waits_for(moment):
        return
    depth = next((n for n in range(MAX_DEPTH) if ("trigger", n) not in turn.noted), None)
    chain = next((each for each in turn.noted if isinstance(each, _Chain)), _Chain(len(turn.facts)))
    if depth is None or len(turn.facts) - chain.began > MAX_EVENTS:
        if ("cut", chain) not in turn.noted:
            turn.noted.add(("cut", chain))
            turn.skip("Abilities kept setting each other off, so the chain was cut here.")
        return
    figures = {**(numbers or {}), "moment": len(turn.facts)}
    situation = circumstances.seen(turn.state, Situation(character, target, frozenset(tags), figures))
    # What follows is a deed of its own. It knows only what it came after, and what was declared.
    carried = {f"after {tag}" for tag in tags} | {tag for tag in tags if tag.startswith(("using ", "for "))}
    turn.noted |= {("trigger", depth), chain}
    try:
        for edge in edges.find(moment, situation):
            if (edge.lasting or not is_down(turn.sheet(character))) and _is_due(turn, edge, target):
                play = Play(turn, edge.entry, character.id, (target.id,) if target else ())
                play.tags = tags_of(edge.entry) | carried
                play.numbers = {**figures, "stored": edge.stored, MAKER: edge.maker or character.id}
                run(play, edge.rule.then)
    finally:
        turn.noted.discard(("trigger", depth))
        if depth == 0:
            turn.noted.discard(chain)


def fire_for(play: Play, moment: str) -> None:
    fire(play.turn, moment, play.user, play.target, play.tags, play.numbers)


def _is_due(turn: Turn, edge: Edge, target: Character | None) -> bool:
    """One marked `once` fires once a round, and one marked `first` once a scene for each target."""
    if "first" in edge.rule.words and target:
        met = mark_of(f"{MET} {target.id}", edge.entry)
        if met in turn.sheet(edge.holder).marks:
            return False
        turn.mark(edge.holder, met, True)
    return "once" not in edge.rule.words or first_this_round(turn, edge.holder, edge.entry.name)


def first_this_round(turn: Turn, character: Character, what: str) -> bool:
    first = (what, character.id) not in turn.noted
    turn.noted.add((what, character.id))
    return first
