"""The sentence for what a character set out to do, and how that came out."""

import re
from collections.abc import Iterable

from engine.effects.rolls import natural
from engine.events.own_rules import BandReached
from engine.events.ruling import Concluded, Skipped, StepBegun
from engine.events.sheet import ConditionSet, MeterChanged
from engine.events.turn import Rolled
from engine.names import name_key
from engine.play.story import aims
from engine.play.story.account import Account
from engine.play.story.deeds import Deed, with_weapon
from engine.play.story.phrasebook import DeedWords, look_up
from engine.play.story.voice import Blanks, Saying
from engine.world.entry import Entry
from engine.world.entry_wording import Outcome, sentences_for

_OPENERS = ("A", "An", "Here", "Nobody", "Only", "That", "The", "There", "This", "What")
# After a refusal's first sentence, or its "and cannot", comes only advice or what the story has said.
_AFTERTHOUGHT = re.compile(
    r"(?<!\b[A-Z])(?<!\b[A-Z][rst])(?<!\b[A-Z][a-z][st])\. [A-Z].*|,? and (so )?cannot .*|\.$"
)


def anchors(account: Account, step: list[int]) -> list[int]:
    """Where in a step its deed is told: at each outcome, or else at what stopped or settled it."""
    begun = [at for at in step if isinstance(account.known[at].event, StepBegun)]
    later = {at: account.known[at] for at in step if at > max(begun, default=-1)}
    outcomes = [
        at
        for at, line in later.items()
        if isinstance(line.event, Concluded) and line.event.character == account.actor
    ]
    bands = [at for at, line in later.items() if isinstance(line.event, BandReached)]
    if outcomes and not (bands and bands[0] < outcomes[0]):
        return outcomes
    for at, line in later.items():
        if line.kind == "skip" and at in account.untold and not line.key:
            return [at]
        if line.kind == "result" and not line.override:
            return [at]
    return begun[:1]


def leave_out_what_it_says(account: Account, deed: Deed, step: list[int]) -> None:
    """Such as that someone who hunkers down is hunkered, or that a spell's target is under the spell."""
    for at in step:
        match account.known[at].event:
            case Rolled() if deed.words.opposed:
                account.untold.discard(at)
            case ConditionSet(character, name, condition) if condition:
                is_its_own = deed.entry and name_key(deed.entry.name) == name and not condition.rounds
                if (character == account.actor and name in deed.words.says) or (
                    is_its_own and character in (deed.targets or [account.actor or 0])
                ):
                    account.untold.discard(at)


def tell_deed(account: Account, deed: Deed, place: int, step: list[int]) -> None:
    """Tells it at the line `place`, which is one of its step's, or -1 to go before them all."""
    event = account.known[place].event if place in step else None
    rolls = _own_rolls(account, step, place)
    deed = _as_rolled(account, deed, rolls)
    blanks = deed.blanks
    if deed.targets != [account.actor]:
        blanks["target"] = account.setting.names(deed.targets)
    add_aim(account, deed.words, blanks)
    if isinstance(event, Skipped):
        _tell_skipped(account, blanks, place, account.known[place].text)
    elif isinstance(event, Concluded):
        _tell_outcome(account, deed, place, _outcomes(account, deed.entry, event, rolls))
    else:
        shown = [each for each in rolls if each.purpose in ("action die", "ruling")]
        blanks["total"] = str(shown[-1].total).replace("-", "−") if shown else ""
        _say(account, deed.words, place, ["unjudged"], blanks)


def add_aim(account: Account, words: DeedWords, blanks: dict[str, str]) -> None:
    """Fills the blanks for what the deed sets out to do, as in “pick the lock” and “picks the lock”."""
    blanks["to"] = account.worded(account.book.for_deed(words, "to"), blanks)
    blanks["does"] = aims.as_done(blanks["to"])


def _say(
    account: Account, words: DeedWords, place: int, parts: list[str], blanks: dict[str, str]
) -> Saying | None:
    phrases = account.book.for_deed(words, *parts)
    if blanks["to"] and any("{to}" in each for each in phrases):
        blanks = blanks | {"words": ""}
    return account.say(place, account.setting.name(account.actor), phrases, blanks)


def _own_rolls(account: Account, step: list[int], place: int) -> list[Rolled]:
    """Those since its last outcome, and after this one those with nothing to beat, such as its damage."""
    is_at_an_outcome = place in step and account.known[place].kind == "outcome"
    rolls: list[Rolled] = []
    for at in step:
        line = account.known[at]
        if is_at_an_outcome and at > place and line.succeeded is not None:
            break
        if at < place and line.kind in ("outcome", "move"):
            rolls = []
        if line.rolled and line.rolled.actor == account.actor:
            rolls.append(line.rolled)
    return rolls


def _as_rolled(account: Account, deed: Deed, rolls: list[Rolled]) -> Deed:
    """The rolls may show that it was an attack, and with what."""
    words, blanks, entry = deed.words, dict(deed.blanks), deed.entry
    for rolled in rolls:
        meaning, caught = look_up(account.book.rolls, rolled.purpose)
        if meaning and meaning.means == "attack" and "entry" not in blanks:
            weapon = caught.get("weapon", "")
            words, entry = account.book.deeds["attack"], account.setting.entry(weapon)
            blanks["weapon"] = account.setting.called(weapon)
        if rolled.succeeded is not None and rolled.purpose not in ("roll", "ruling"):
            blanks["roll"] = rolled.purpose
    return Deed(words, with_weapon(blanks, blanks.get("weapon", "")), deed.targets, entry)


def _outcomes(account: Account, entry: Entry | None, event: Concluded, rolls: list[Rolled]) -> list[str]:
    """The parts of a deed's words that fit, the best first."""
    plain = "success" if event.succeeded else "failure"
    if event.succeeded and any(_is_critical(account, entry, each) for each in rolls):
        return ["critical", plain]
    last = next((each for each in reversed(rolls) if each.target), None)
    return [f"narrow_{plain}", plain] if last and is_narrow(last, event.succeeded) else [plain]


def is_narrow(rolled: Rolled, succeeded: bool) -> bool:
    """Whether one pip on the die would have turned it."""
    if rolled.target is None or rolled.judged_by == "rule" or rolled.succeeded != succeeded:
        return False
    near = [rolled.target.is_met(rolled.total + pip) for pip in (-1, 0, 1)]
    return near[1] == succeeded and len(set(near)) > 1


def _is_critical(account: Account, entry: Entry | None, rolled: Rolled) -> bool:
    meaning, use = look_up(account.book.rolls, rolled.purpose)[0], entry.use if entry else None
    if entry and use and use.critical_on and rolled.succeeded is not None and rolled.purpose == entry.name:
        return use.is_critical(natural(rolled.roll))
    return bool(meaning and meaning.means == "critical")


def _tell_outcome(account: Account, deed: Deed, place: int, parts: list[str]) -> None:
    effect = _effect_on_target(account, deed, place) if "success" in parts else None
    change = account.known[effect].event if effect is not None else None
    blanks, amount = deed.blanks, ""
    if isinstance(change, MeterChanged):
        amount = f"{-change.amount if change.amount < 0 else change.amount - change.excess:,}"
        blanks |= {"amount": amount} if change.amount < 0 else {"healed": amount, "meter": change.meter.label}
    named = account.setting.entry_blanks(account.actor, deed.targets, amount)
    own = say_in_its_own_words(account, place, parts, deed.entry.wording if deed.entry else (), named)
    words = deed.words
    if not own and (words.like == "attack" or words == account.book.deeds["attack"]):
        words = account.follow_up(blanks, has_hit="success" in parts) or words
    said = own or _say(account, words, place, parts, blanks)
    if said and effect is not None and (said.uses("amount") or said.uses("healed")):
        account.untold.discard(effect)
        said.victim = deed.targets[0] if "amount" in blanks and not own else None


def say_in_its_own_words(
    account: Account, place: int, parts: list[str], wording: Iterable[str], blanks: Blanks
) -> Saying | None:
    """Says an entry's own sentence for the first of these outcomes that it has one for."""
    outcomes: list[Outcome] = ["critical", "success", "failure"]
    for outcome in (each for each in outcomes if each in parts):
        if said := account.say(place, "", tuple(sentences_for(wording, outcome)), blanks, fullest=False):
            if "critical" in parts and outcome != "critical":
                account.say(place, "", account.book.of("critical"))
            return said
    return None


def _effect_on_target(account: Account, deed: Deed, place: int) -> int | None:
    """The place of what it did to its one target's life, if nothing that must be told comes between."""
    for at, line in account.following(place) if len(deed.targets) == 1 else ():
        event = line.event
        if line.succeeded is not None or account.is_a_told_note(line):
            break
        if (
            isinstance(event, MeterChanged)
            and event.character == deed.targets[0]
            and account.setting.is_life(event)
        ):
            if at not in account.untold or line.is_the_gms_own or event.amount == event.excess >= 0:
                break
            account.gather_harm(at)
            return at
    return None


def _tell_skipped(account: Account, blanks: dict[str, str], place: int, reason: str) -> None:
    account.untold.discard(place)
    who, why = account.setting.name(account.actor), _AFTERTHOUGHT.sub("", reason)
    if why.startswith(f"{who}'s "):
        why = "the " + why.removeprefix(f"{who}'s ")
    elif why.split(" ")[0] in _OPENERS and not why.startswith((f"{who} ", f"{blanks.get('target')} ")):
        why = why[0].lower() + why[1:]
    # After "Ash means to, but", the reason needs no subject of its own.
    rest = why.removeprefix(f"{who} ")
    short = rest if rest[:1].islower() else why
    phrases, caught = look_up(account.book.skips, short)
    words = "" if blanks["to"] else blanks.get("words", "")
    last = account.last_saying if account.setting.is_by_kind else None
    if last and last.blanks.get("reason") == why:
        # What stopped the first move of several need not be said of each.
        return
    filled = {"to": blanks["to"], "words": words, "why": short, "reason": why}
    if "condition" in caught:
        filled["condition"] = caught["condition"]
    said = account.say(place, who, phrases or account.book.of("skipped"), filled)
    if said and last:
        said.stands_alone = not last.uses("square")
