"""DEFENSE rolls: against what cannot be dodged, a fall, a shove or the end, alone or in a shield wall."""

import re
from itertools import accumulate

from engine.effects.phrase import SheetPhrase
from engine.mechanics.amounts import read_amount
from engine.mechanics.sides import company
from engine.refusal import Refusal
from engine.rulesets.icrpg import checks, dying, harm, movement, ranges
from engine.rulesets.icrpg.in_force import IcrpgPassives, defenses_of, highest
from engine.rulesets.icrpg.terms import DEFENSE
from engine.turn import Turn
from engine.world.character import Character

_WALL = r"(?:,? (?P<wall>adding|sharing|rerolling))?"


def defends(turn: Turn, character: Character, purpose: str, wall: str | None) -> bool:
    """A wall is of the CLOSE allies who can act."""
    state, wall = turn.state, (wall or "").lower()
    beside = (
        each
        for each in (company(state, character) if wall else ())
        if ranges.includes("close allies", character, each) and not each.stopped_by
    )
    held = own = IcrpgPassives(state, character).defense()
    if wall == "adding":
        held = highest(accumulate((max(each, 0) for each in defenses_of(state, beside)), initial=own))
    elif wall == "sharing":
        held = highest([own], defenses_of(state, beside))
    helped, tries = held - own, 2 if wall == "rerolling" and any(beside) else 1
    return any(checks.save(turn, character, DEFENSE, purpose, helped=helped) for _ in range(tries))


class _DefenseRoll(SheetPhrase):
    def perform(self, turn: Turn, character: Character, said: re.Match[str]) -> None:
        if character.is_out:
            raise Refusal(f"{character.name} is out of play, and rolls nothing.")
        self.follow(turn, character, said, held=defends(turn, character, self.name, said["wall"]))

    def follow(self, turn: Turn, character: Character, said: re.Match[str], *, held: bool) -> None:
        raise NotImplementedError


class Blast(_DefenseRoll):
    name = "DEFENSE"
    pattern = rf"(?:defends? against|(?P<falls>falls?) for) (?P<harm>.+?)(?P<half> for half)?{_WALL}"
    examples = (
        ("party defends against 2d6", "Shrapnel: a DEFENSE roll avoids all of it."),
        ("Ash defends against 1d12 for half", "An auto-hit: a DEFENSE roll halves it."),
        ("Ash falls for 2d6", "A fall, which DEFENSE halves."),
        ("party defends against 1d8, adding", "A shield wall. Also “sharing” the best, or “rerolling”."),
    )

    def vet(self, said: re.Match[str]) -> None:
        read_amount(said["harm"])

    def follow(self, turn: Turn, character: Character, said: re.Match[str], *, held: bool) -> None:
        if held and not (said["half"] or said["falls"]):
            return
        damage = abs(turn.amount(read_amount(said["harm"]), "damage", character, character.audience))
        kinds = frozenset(["blunt"] if said["falls"] else [])
        harm.suffer(turn, character, -(-damage // 2) if held else damage, kinds)


class AllOrNothing(_DefenseRoll):
    name = "all or nothing"
    pattern = rf"defends? or (?:(?P<dies>dies?)|drops?){_WALL}"
    examples = (("Ash defends or drops", "A failed DEFENSE roll leaves 0 HP. “or dies” is final."),)

    def follow(self, turn: Turn, character: Character, said: re.Match[str], *, held: bool) -> None:
        if not held and harm.fell(turn, character) and said["dies"]:
            dying.die(turn, character)


class Shove(_DefenseRoll):
    name = "standing firm"
    pattern = rf"resists? a shove(?: of (?P<steps>[-+]?[1-9]))?{_WALL}"
    examples = (("party resists a shove of -1", "A failed DEFENSE roll moves them so many places."),)

    def follow(self, turn: Turn, character: Character, said: re.Match[str], *, held: bool) -> None:
        if not held:
            movement.shove(turn, character, int(said["steps"] or -1))
