"""Verbs that join one place to another, and the GM's line for a flight through space."""

import re

import msgspec
from msgspec.structs import replace

from engine.consequence import ChangeItems, Special
from engine.durations import duration_in
from engine.effects.phrase import WorldPhrase
from engine.effects.play import Play
from engine.effects.situation import Situation
from engine.effects.verb import Verb, Whom
from engine.mechanics import bulk_time
from engine.mechanics.sides import company
from engine.refusal import Refusal
from engine.rulesets.icrpg import harm, lasting, movement, portals
from engine.rulesets.icrpg.in_force import IcrpgPassives
from engine.rulesets.icrpg.portals import Portal
from engine.rulesets.icrpg.spots import Spot, spot_of
from engine.rulesets.icrpg.verbs.asking import Asking, room_named
from engine.turn import Turn
from engine.world.character import Character
from engine.world.state import State

RUNE = "Gathering Rune"
_STONE, _WITNESSED = "gathering stone", "witnessed a stone"


class Opens(Asking):
    name = "opens"
    help = (
        "A portal to the target, or to a room that the action names. A “door” goes both ways, and only to "
        "where the user has been. It lasts while the user is “affected”."
    )
    words = ("door",)

    def has_answer(self, state: State, asked: Situation, effect: Special) -> bool:
        return asked.target is not None or room_named(state, asked) is not None

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        portals.close_portal(play.turn, play.user, play.entry.name)
        super().run(play, whom, effect)

    def answer(self, play: Play, effect: Special) -> None:
        turn, user, is_door = play.turn, play.user, bool(effect.words)
        if play.target:
            end, there = spot_of(play.target), play.target.name
        elif room := room_named(turn.state, play.situation()):
            if not (user.is_npc or user.id in (room.explored_by if is_door else room.known_by)):
                turn.lift(user, play.entry.name)
                turn.narrate(f"The way will not open to a place that {user.name} does not know.", user)
                return
            end, there = Spot(user.scene, room.id, 0), room.name
        else:
            return
        portals.open_portal(turn, user, play.entry.name, Portal(spot_of(user), end, is_door))
        turn.narrate(f"A way opens from {user.name} to {there}.", user)


class Trails(Verb):
    name = "trails"
    help = "After a move: leaves a portal that makes the same move, for so many rounds."

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        turn, user, end = play.turn, play.user, spot_of(play.user)
        if movement.CAME_FROM in play.numbers and harm.choice(user, portals.WORMHOLE) == "always":
            lasting.affect(turn, user, user, play.entry.name.lower(), play.rolled(effect.rounds or 1))
            mouth = replace(end, place=play.numbers[movement.CAME_FROM])
            portals.open_portal(turn, user, play.entry.name, Portal(mouth, end, both_ways=False))


class Anchors(Verb):
    name = "anchors"
    help = "All on the user's side who are here gain a rune that returns them here. The last one's runes go."

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        turn, user = play.turn, play.user
        witnesses = {each.id for each in (user, *company(turn.state, user)) if each.is_npc == user.is_npc}
        turn.remember(user.id, _STONE, msgspec.json.encode(spot_of(user)).decode())
        for each in turn.state.cast():
            if each.id in witnesses:
                turn.remember(each.id, _WITNESSED, user.id)
                if RUNE not in each.items:
                    turn.do(ChangeItems(each.id, RUNE))
            elif turn.state.recall(each.id, _WITNESSED) == user.id:
                turn.remember(each.id, _WITNESSED, None)
                if RUNE in each.items:
                    turn.do(ChangeItems(each.id, RUNE, -each.items[RUNE]))


def _stone_of(state: State, witness: Character) -> Spot | None:
    maker = state.recall(witness.id, _WITNESSED)
    stone = state.recall(int(maker), _STONE) if maker else None
    return msgspec.json.decode(str(stone), type=Spot) if stone else None


class Returns(Asking):
    name = "returns"
    help = "Goes at once to the stone that the user saw marked. One that is on no map is left to the GM."

    def has_answer(self, state: State, asked: Situation, effect: Special) -> bool:
        stone = _stone_of(state, asked.user)
        return stone is None or stone.room in state.rooms

    def answer(self, play: Play, effect: Special) -> None:
        if (stone := _stone_of(play.turn.state, play.user)) is None:
            raise Refusal(f"{play.user.name} did not see the stone marked.")
        portals.arrive(play.turn, play.user, stone)


class Flies(WorldPhrase):
    name = "flight"
    pattern = r"the ship flies for (.+)"
    examples = (("the ship flies for 8 hours", "That time passes, or half of it with a Xevosian Starmap."),)

    def vet(self, said: re.Match[str]) -> None:
        if duration_in(said[1]) is None:
            raise Refusal("Say how long the flight usually takes, as in “the ship flies for 8 hours”.")

    def perform(self, turn: Turn, said: re.Match[str]) -> None:
        rounds = duration_in(said[1], turn.ruleset.rounds_a_minute) or 1
        crew = (each for each in turn.state.party() if each.scene in turn.party_scenes)
        maps = [found for each in crew for found in IcrpgPassives(turn.state, each).find("shortcut")]
        if maps:
            turn.narrate(f"{maps[0].entry.name} halves the flight.", maps[0].holder)
        bulk_time.pass_time(turn, -(-rounds // 2) if maps else rounds, None)
