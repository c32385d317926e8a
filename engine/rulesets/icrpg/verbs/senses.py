"""Verbs that tell a character what the game knows: who is near, where someone is, and what a thing is."""

from collections import Counter

from engine.consequence import Special
from engine.effects.play import Play
from engine.effects.situation import Situation
from engine.effects.verb import Verb, Whom
from engine.english import in_a_list, plural, signed
from engine.mechanics import rooms
from engine.mechanics.sides import are_foes
from engine.rulesets.icrpg import holdings, lasting, ranges
from engine.rulesets.icrpg.in_force import IcrpgPassives
from engine.rulesets.icrpg.terms import HP, STATS, STUDIED_BY, UNDETECTED
from engine.rulesets.icrpg.verbs.asking import Asking, character_named, room_named
from engine.world.character import Character
from engine.world.state import State


class Senses(Verb):
    name = "senses"
    help = "Counts the “foes”, “guns” or “evil” here, hidden or not. “beyond” adds the next rooms."
    words = ("foes", "guns", "evil", "beyond")

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        state, user = play.turn.state, play.user
        sought = next((each for each in effect.words if each != "beyond"), "foes")
        noun = {"foes": "foe", "guns": "gun", "evil": "evil thing"}[sought]
        found = Counter[str]()
        for each in state.cast():
            where = _where(state, user, each, beyond="beyond" in effect.words)
            if where and (count := _count(state, sought, user, each)):
                found[where] += count
                if sought != "guns" and each.room == user.room:
                    play.turn.lift(each, UNDETECTED)
        parts = [f"{plural(count, noun)} {where}" for where, count in found.items()]
        play.turn.narrate(f"{user.name} senses {in_a_list(parts) or f'no {noun}s'}.", user)


def _where(state: State, user: Character, other: Character, *, beyond: bool) -> str:
    """Empty if it is too far off. A room that the user does not know of goes unnamed."""
    if other.scene != user.scene or other.id == user.id:
        return ""
    if other.room == user.room:
        steps = ranges.distance(user, other)
        return ("close by", "near", "far off", "in the distance")[min(steps, ranges.OUT_OF_RANGE)]
    if not (beyond and other.room and rooms.door_between(state, user.room, other.room)):
        return ""
    room = state.rooms[other.room]
    return f"in {room.name}" if user.id in room.known_by else "behind the walls"


def _count(state: State, sought: str, user: Character, other: Character) -> int:
    if sought == "evil":
        return int("evil" in other.traits and not other.is_out)
    if sought == "foes":
        return int(are_foes(user, other) and not (other.is_out or ranges.is_task(other)))
    if not are_foes(user, other) or IcrpgPassives(state, other).find("secure"):
        return 0
    entries = ((holdings.entry_named(state, name), count) for name, count in other.items.items())
    guns = sum(count for entry, count in entries if entry and "firearm" in entry.tags)
    # An NPC that snipes has a gun, though none is on its sheet.
    plan = state.screen.plans.get(other.id)
    moves = (move for stage in (plan.tactic if plan else ()) for move in stage.moves)
    return guns or int(any(move and move.name == "snipe" for move in moves))


def _whereabouts(state: State, user: Character, other: Character) -> str:
    """Empty for one who is neither here nor anywhere on the map."""
    room = state.rooms.get(other.room or 0)
    return _where(state, user, other, beyond=False) or (f"in {room.name}" if room else "")


class Locates(Asking):
    name = "locates"
    help = "Tells where the character that the action names is, or the way to a “room”."
    words = ("room",)

    def has_answer(self, state: State, asked: Situation, effect: Special) -> bool:
        if effect.words:
            return room_named(state, asked) is not None
        sought = character_named(state, asked)
        return sought is not None and bool(_whereabouts(state, asked.user, sought))

    def answer(self, play: Play, effect: Special) -> None:
        turn, state, user = play.turn, play.turn.state, play.user
        if effect.words and (room := room_named(state, play.situation())):
            rooms.reveal_room(turn, room, [user], True)
            way = in_a_list([state.rooms[each].name for each in _way(state, user.room, room.id)])
            through = f", by way of {way}" if way else ""
            turn.narrate(f"{user.name} sees where {room.name} lies{through}.", user)
        elif sought := character_named(state, play.situation()):
            where = _whereabouts(state, user, sought)
            turn.narrate(f"{user.name} senses that {sought.name} is {where}.", user)
            if sought.room == user.room and are_foes(user, sought):
                turn.lift(sought, UNDETECTED)


def _way(state: State, start: int | None, goal: int) -> list[int]:
    """The rooms in between, by the fewest doors."""
    ways: list[list[int]] = [[start]] if start else []
    seen = {start}
    for way in ways:
        if way[-1] == goal:
            return way[1:-1]
        for door in state.doors.values():
            if way[-1] in door.rooms and (room := door.beyond(way[-1])) not in seen:
                seen.add(room)
                ways.append([*way, room])
    return []


class Tracks(Verb):
    name = "tracks"
    help = "Tells where those that this entry has “affected” are, if they have gone elsewhere."

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        state, user = play.turn.state, play.user
        for quarry, name in lasting.made_by(state, user):
            if name == play.entry.name.lower() and (quarry.scene, quarry.room) != (user.scene, user.room):
                where = _whereabouts(state, user, quarry) or "somewhere off the map"
                play.turn.narrate(f"{user.name} still has {quarry.name} in view, {where}.", user)


class Studied(Verb):
    name = "studied"
    help = "Counts as analysed by the user, who learns all on its sheet unless “quietly”."
    words = ("quietly",)

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        for each in whom:
            play.turn.mark(each, f"{STUDIED_BY}:{play.user_id}", True)
            if not effect.words:
                facts = in_a_list(_facts(play.turn.state, each))
                play.turn.narrate(f"{play.user.name} learns that {each.name} {facts}.", play.user, each)


def _facts(state: State, subject: Character) -> list[str]:
    passives, health = IcrpgPassives(state, subject), subject.meter(HP)
    stats = [f"{name.upper()} {signed(n)}" for name in (*STATS, "defense") if (n := passives.stat(name))]
    lists = {
        "has": [f"{health.value} of {health.maximum} HP", *stats],
        f"has the {'trait' if len(subject.traits) == 1 else 'traits'}": [
            each.name for each in subject.traits.values()
        ],
        "carries": [] if passives.find("secure") else [e for e in subject.items if not _is_psionic(state, e)],
    }
    return [f"{verb} {in_a_list(parts)}" for verb, parts in lists.items() if parts]


def _is_psionic(state: State, item: str) -> bool:
    entry = holdings.entry_named(state, item)
    return entry is not None and "psionic" in entry.tags
