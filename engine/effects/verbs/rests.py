"""Resting, which ends short conditions and brings uses back."""

import re

from engine import consequence as c
from engine.effects.harm import TEMPORARY
from engine.effects.limited_uses import bring_back
from engine.effects.mentions import Mentions
from engine.effects.phrase import SheetPhrase, WorldPhrase
from engine.effects.play import Play
from engine.effects.rules import rules_of
from engine.effects.running import run
from engine.effects.situation import Situation
from engine.effects.triggers import fire
from engine.effects.using import barred_by
from engine.events.sheet import ConditionCounted, MeterSet
from engine.mechanics import conditions
from engine.names import name_key
from engine.refusal import Refusal
from engine.turn import Turn
from engine.world.character import Character
from engine.world.entry_layers import EntryLayers
from engine.world.state import State

USUAL_RESTS = ("short rest", "long rest")


def _is_a_rest(state: State, name: str) -> bool:
    return name in USUAL_RESTS or name in EntryLayers(state)


class Rests(SheetPhrase):
    name = "rests"
    pattern = r"(?:(?:takes?|has|have|finish(?:es)?) )?(?:an? )?(\w+ rest)s?"
    stored_as = (c.Rest,)
    examples = (("Ash takes a short rest", "Brings uses back, and does whatever the game's rest does."),)

    def consequence(self, known: Mentions, who: c.Who, said: re.Match[str]) -> c.Consequence:
        if not _is_a_rest(known.state, name := name_key(said[1])):
            raise Refusal(f"This game has no “{name}”. Write “short rest” or “long rest”.")
        return c.Rest(who, name)

    def predicate(self, state: State, order: c.Rest) -> str:
        return order.name

    def apply(self, turn: Turn, character: Character, order: c.Rest) -> None:
        """An entry of the rest's name says what it does, and its figure `rounds` how long it takes."""
        if character.is_out:
            raise Refusal(f"{character.name} is past resting.")
        entry = rules_of(turn.state).entries(turn.state).get(order.name)
        turn.narrate(f"{character.name} takes a {order.name}.", character)
        barred = barred_by(turn.state, Situation(character, tags=frozenset({order.name})))
        with turn.marked(override=False), turn.as_ruling(False):
            _wear_off(turn, character, entry.figures.get("rounds", 0) if entry else 0)
            if barred:
                turn.narrate(f"It does {character.name} no good ({barred.called}).", character)
                fire(turn, "on rest", character, tags=[order.name])
                return
            if order.name == USUAL_RESTS[1] and TEMPORARY in character.meters:
                turn.record(MeterSet(character.id, TEMPORARY, None), character.audience)
            if entry and entry.use:
                run(Play(turn, entry, character.id, tags=set(entry.tags)), entry.use.success)
            bring_back(turn, turn.sheet(character), order.name)
            fire(turn, "on rest", character, tags=[order.name])


class PartyRests(WorldPhrase):
    name = "party rests"
    pattern = r"(?:an? )?(\w+ rest)"
    examples = (("long rest", "The same for the whole party."),)

    def consequence(self, known: Mentions, said: re.Match[str]) -> c.Consequence | None:
        return c.Rest(c.PARTY, name) if _is_a_rest(known.state, name := name_key(said[1])) else None


def _wear_off(turn: Turn, character: Character, rounds: int) -> None:
    for each in character.conditions.values() if rounds else ():
        if (each.rounds or rounds + 1) <= rounds:
            conditions.expire(turn, character, each.name)
        elif each.tie and (each.tie.until or each.tie.save):
            turn.lift(character, each.name)
        elif each.rounds and turn.sheet(character).has(each.name):
            turn.record(ConditionCounted(character.id, each.name, each.rounds - rounds), character.audience)
