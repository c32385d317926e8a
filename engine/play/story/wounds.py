"""Tells as one thing all that a blow does to its victim: the wards that it meets, and the points it takes."""

from dataclasses import dataclass, field
from itertools import chain

from engine.effects.harm import TEMPORARY
from engine.events.sheet import ConditionSet, MeterChanged, MeterSet
from engine.events.turn import Rolled
from engine.play.story.account import Account
from engine.play.story.phrasebook import look_up
from engine.play.telling import Line
from engine.world.audience import GM_ONLY

# The notes of `engine.effects.harm`.
_WARDS = {
    "{_} halves it for {who}.|{who} is resistant to it.": "halved",
    "{_} doubles it for {who}.|{who} is vulnerable to it.": "doubled",
    "{_} keeps all harm from {who}.|{who} is immune to it.": "immune",
    "It does {who} no harm.": "unharmed",
    "{_} stops {_} for {who}.": "armoured",
}


@dataclass
class Wound:
    """`amount` includes what was `absorbed` by temporary points. `places` are those of its lines."""

    amount: int = 0
    absorbed: int = 0
    wards: list[str] = field(default_factory=list)
    places: set[int] = field(default_factory=set)

    def add(self, other: "Wound") -> None:
        self.amount += other.amount
        self.absorbed += other.absorbed
        self.wards += other.wards
        self.places |= other.places


def victim_in(account: Account, place: int) -> int | None:
    """Whose wound begins at this line, if anyone's."""
    line = account.known[place]
    if isinstance(line.event, MeterChanged):
        return line.event.character if account.harm_in(place) or _absorbed(line) else None
    name = look_up(_WARDS, line.text)[1].get("who") if line.kind == "note" else None
    return next((c.id for c in account.setting.after.characters.values() if name and c.name == name), None)


def wound_at(account: Account, place: int, victim: int, *, is_inclusive: bool = False) -> Wound:
    """The wound that follows this line, if nothing but dice comes between."""
    wound, first = Wound(), [(place, account.known[place])] if is_inclusive else []
    for at, line in chain(first, account.following(place)):
        is_dice = isinstance(line.event, Rolled) and line.succeeded is None
        # What a roll ends, such as its maker's hiding, comes before the harm.
        is_an_ending = isinstance(line.event, ConditionSet) and line.event.condition is None
        if (
            at not in account.untold
            or is_dice
            or is_an_ending
            or line.half == "exact"
            or isinstance(line.event, MeterSet)
        ):
            continue
        is_the_gms_own = line.is_the_gms_own and at != place and not wound.places
        if victim_in(account, at) != victim or is_the_gms_own:
            break
        wound.places.add(at)
        if account.harm_in(at):
            account.gather_harm(at)
            wound.amount -= harm.amount if (harm := account.harm_in(at)) else 0
            break
        wound.amount += _absorbed(line)
        wound.absorbed += _absorbed(line)
        if line.kind == "note":
            wound.wards.append(look_up(_WARDS, line.text)[0] or "")
    return wound


def in_figures(account: Account, wound: Wound, figure: str = "") -> str:
    """Such as "4 after resistance", or nothing if it came to none that is known. `figure` replaces the 4."""
    if not wound.amount:
        return ""
    text = figure or f"{wound.amount:,}"
    manners = ["in part" if each == "immune" else each for each in dict.fromkeys(wound.wards[:1])]
    if wound.absorbed:
        manners.append("absorbed" if wound.absorbed == wound.amount else "partly absorbed")
    for manner in manners:
        blanks = {"amount": text, "absorbed": f"{wound.absorbed:,}"}
        text = account.worded(account.book.of("amount", manner), blanks)
    return text


def tell_wound(account: Account, place: int, victim: int, kind: str = "") -> None:
    wound = wound_at(account, place, victim, is_inclusive=True)
    account.untold -= wound.places
    damage = in_figures(account, wound, " ".join(filter(None, [f"{wound.amount:,}", kind, "damage"])))
    who = account.setting.name(victim)
    if not damage:
        last = account.last_saying
        if (
            wound.wards[:1] in (["immune"], ["unharmed"])
            and last
            and last.opens_a_fate
            and last.who[-1] == who
        ):
            # Its save made no difference.
            last.who.pop()
            account.sayings[:] = [each for each in account.sayings if each is not last or last.who]
        _tell_ward(account, place, victim, wound, kind)
        return
    said = account.say(place, who, account.book.of("wounded"), {"damage": damage})
    if said and not said.who[1:]:
        said.victim = victim


def _tell_ward(account: Account, place: int, victim: int, wound: Wound, kind: str) -> None:
    """For a wound with no amount."""
    # The GM has read what the players are told of a hidden immunity.
    is_told = account.audience == GM_ONLY != account.setting.after.characters[victim].audience
    if wound.wards and not (is_told and wound.wards[0] == "immune"):
        phrases = account.book.of("warded", wound.wards[0])
        if said := account.say(place, account.setting.name(victim), phrases, {"harm": kind}):
            said.opens_a_fate = bool(kind)


def _absorbed(line: Line) -> int:
    change = line.event
    is_temporary = isinstance(change, MeterChanged) and change.meter.name == TEMPORARY
    return max(-change.amount, 0) if isinstance(change, MeterChanged) and is_temporary else 0
