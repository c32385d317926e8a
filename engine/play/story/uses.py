"""The sentence for each use of an entry that has a `Usage`: a blow, a spell, a check or a reaction."""

from dataclasses import dataclass

from engine.english import how_often
from engine.events.own_rules import BandReached
from engine.events.ruling import Concluded, Narrated, Usage
from engine.events.sheet import ConditionSet, MeterChanged
from engine.events.turn import Rolled
from engine.names import name_key
from engine.play.story import aims, wounds
from engine.play.story.account import Account
from engine.play.story.deeds import with_weapon
from engine.play.story.kinds import words_for
from engine.play.story.outcomes import add_aim, is_narrow, say_in_its_own_words
from engine.play.story.phrasebook import DeedWords, look_up
from engine.play.story.voice import Saying
from engine.play.telling import Line


@dataclass
class Attempt:
    """A use, with what came before its line: its roll, its band, and the `answer` that turned it aside."""

    usage: Usage
    rolled: Rolled | None = None
    band: str = ""
    answer: Usage | None = None


def usage_in(line: Line) -> Usage | None:
    return line.event.usage if isinstance(line.event, Concluded | Narrated) else None


def attempts_in(account: Account, step: list[int]) -> dict[int, Attempt]:
    """By place. The lines that their sentences stand for need no other telling."""
    attempts = {}
    for number, place in enumerate(step):
        if (usage := usage_in(account.known[place])) and place in account.untold:
            attempts[place] = _attempt(account, usage, step, number)
    return attempts


def _attempt(account: Account, usage: Usage, step: list[int], number: int) -> Attempt:
    attempt, name, between = Attempt(usage), name_key(usage.name), []
    for at in (step[each] for each in range(number - 1, -1, -1)):
        event, other = account.known[at].event, usage_in(account.known[at])
        if other and other.by == usage.by:
            break
        if isinstance(event, BandReached) and name_key(event.table) == name:
            attempt.band = event.label
            account.untold.discard(at)
        elif isinstance(event, Rolled) and (event.actor, name_key(event.purpose)) == (usage.by, name):
            if at not in account.untold:
                continue
            attempt.rolled = event
            account.untold.discard(at)
            break
        between.append(at)
    if attempt.rolled and attempt.rolled.succeeded and usage.outcome == "failure":
        for at in (each for each in between if each in account.untold):
            event, other = account.known[at].event, usage_in(account.known[at])
            if other and other.by in usage.at:
                attempt.answer = other
                account.untold.discard(at)
            elif isinstance(event, ConditionSet) and event.character in usage.at:
                account.untold.discard(at)
    return attempt


def tell_use(account: Account, place: int, attempt: Attempt, aim: str) -> None:
    """`aim` is what the player wrote that the step is for."""
    usage, setting = attempt.usage, account.setting
    account.untold.discard(place)
    after = _what_follows(account, place)
    if usage.is_part and usage.has_save and not (attempt.rolled or after):
        # Nobody had to save against it, so nothing happened.
        return
    others = [] if usage.at == (usage.by,) else usage.at
    words, blanks = words_for(account, usage, has_target=bool(others))
    last, account.last_use = account.last_use, usage
    if not (others[1:] and set(others) <= {_subject(each) for each in after}):
        blanks["target"] = setting.names(others)
    blanks = with_weapon(blanks, blanks["weapon"]) | {"aim": "" if usage.at else aim}
    blanks["total"] = str(attempt.rolled.total).replace("-", "−") if attempt.rolled else ""
    add_aim(account, words, blanks)
    if usage.deed == "banded" and blanks["to"]:
        blanks["entry"] = ""
    parts = _parts(attempt)
    wound, count = _wound(account, place, attempt) if "success" in parts else (wounds.Wound(), 1)
    blanks |= {"amount": wounds.in_figures(account, wound), "times": how_often(count) if count > 1 else ""}
    named = setting.entry_blanks(usage.by, usage.at, blanks["amount"])
    said = say_in_its_own_words(account, place, parts, usage.wording, named)
    if said is None:
        is_again = bool(last and (last.by, last.name) == (usage.by, usage.name))
        said = _say(account, place, attempt, words, blanks, last if is_again else None)
    if said:
        said.is_a_use = True
    if said and "success" in parts and len(usage.at) == 1 and (words.like == "attack" or said.uses("amount")):
        said.victim = usage.at[0] if not usage.wording else None
    if said and wound.places and (said.uses("amount") or not wound.amount):
        account.untold -= wound.places
        if not wound.amount and wound.wards:
            ending = account.book.of("to no avail", wound.wards[0])
            account.end(said, ending, {"target": setting.name(usage.at[0])})
    _leave_out_what_it_says(account, place, usage, words)
    if attempt.band:
        _tell_band(account, place, attempt, blanks)


def _what_follows(account: Account, place: int) -> list[Line]:
    """The lines up to the next use by the same character."""
    lines, usage = [], usage_in(account.known[place])
    for _, line in account.following(place):
        if (other := usage_in(line)) and usage and other.by == usage.by:
            break
        lines.append(line)
    return [each for each in lines if _subject(each)]


def _subject(line: Line) -> int | None:
    if isinstance(line.event, Rolled):
        return None if line.succeeded is None else line.event.actor
    return line.event.character if isinstance(line.event, ConditionSet | MeterChanged) else None


def _parts(attempt: Attempt) -> list[str]:
    """The parts of a deed's words that fit, the best first."""
    usage, rolled = attempt.usage, attempt.rolled
    plain = "success" if usage.outcome in ("success", "critical") else "failure"
    if usage.outcome == "unjudged":
        return ["unjudged", "success"]
    if usage.outcome in ("critical", "fumble"):
        return [usage.outcome, plain]
    return [f"narrow_{plain}", plain] if rolled and is_narrow(rolled, plain == "success") else [plain]


def _wound(account: Account, place: int, attempt: Attempt) -> tuple[wounds.Wound, int]:
    """What it did to its one target, and in how many blows. Those that cannot miss are added up."""
    usage = attempt.usage
    if len(usage.at) != 1 or usage.at == (usage.by,) or attempt.band:
        return wounds.Wound(), 1
    wound, count = wounds.wound_at(account, place, usage.at[0]), 1
    is_sure = usage.deed in ("spell", "use") and not (attempt.rolled or usage.wording)
    for at, line in account.following(place) if is_sure and wound.amount else ():
        if usage_in(line) == usage and (more := wounds.wound_at(account, at, usage.at[0])).amount:
            more.places.add(at)
            wound.add(more)
            count += 1
    return wound, count


def _say(
    account: Account,
    place: int,
    attempt: Attempt,
    words: DeedWords,
    blanks: dict[str, str],
    last: Usage | None,
) -> Saying | None:
    """`last` is the use before it, if that was of the same entry, which is then not named again."""
    book, usage, parts = account.book, attempt.usage, _parts(attempt)
    who = account.setting.name(usage.by)
    if attempt.answer:
        answer = words_for(account, attempt.answer, has_target=False)[1]["entry"]
        return account.say(
            place, who, book.of("turned aside", attempt.answer.deed), blanks | {"answer": answer}
        )
    if last and (words.like == "attack" or blanks["amount"]):
        if last.at == usage.at and usage.at and words.like == "attack":
            is_alike = (last.outcome in ("success", "critical")) == ("success" in parts)
            words = book.deeds["attack likewise" if is_alike else "attack next"]
        else:
            words = book.deeds["attack another"]
    return account.say(place, who, book.for_deed(words, *parts), blanks)


def _leave_out_what_it_says(account: Account, place: int, usage: Usage, words: DeedWords) -> None:
    """Such as that a spell's target is under the spell, or what else its phrases say already."""
    for at, line in account.following(place):
        if usage_in(line):
            break
        match line.event:
            case ConditionSet(character, name, condition):
                is_its_own = condition and name == name_key(usage.name) and not condition.rounds
                if is_its_own or (character in (usage.by, *usage.at) and name in words.says):
                    account.untold.discard(at)
            case MeterChanged(character, _, meter) if character == usage.by and meter.label in words.says:
                account.untold.discard(at)


def _tell_band(account: Account, place: int, attempt: Attempt, blanks: dict[str, str]) -> None:
    """A label that speaks to the player is quoted, unless the phrasebook has it in other words."""
    phrases = look_up(account.book.notes, attempt.band)[0]
    if phrases is not None:
        account.say(place, "", phrases, blanks | {"user": account.setting.name(attempt.usage.by)})
    else:
        account.repeat(
            place, f"“{aims.quoted(attempt.band)}”" if aims.is_personal(attempt.band) else attempt.band
        )
