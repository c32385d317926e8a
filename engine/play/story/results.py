"""The sentences for what follows from a deed or from time: wounds, saves, conditions, comings and goings."""

import re

from engine.durations import describe_rounds
from engine.events import own_rules, ruling, sheet, world
from engine.events.grid import Stepped
from engine.events.hidden_numbers import HealthSeen
from engine.events.turn import Rolled
from engine.play.story.account import Account
from engine.play.story.blows import blow_in, tell_blow
from engine.play.story.phrasebook import ConditionWords, look_up
from engine.play.story.walks import tell_walk
from engine.play.telling import Line
from engine.play.wording import wording_of
from engine.world.audience import GM_ONLY
from engine.world.hidden_numbers import DOWN
from engine.world.state import State

# How the rules note a scene's new number. It is listed with what changed.
NEW_VALUE = re.compile(r"([^:.]+): now (.+)\.")
# How many lines apart the two halves of one change may be. A long wait can have thousands of lines.
NEARBY = 12
_ONLY_LISTED = (sheet.MeterSet, sheet.StatSet, sheet.DetailSet, sheet.TraitSet, world.TimerSet)
_ONLY_WITH_THE_DICE = (ruling.StepBegun, ruling.Overruled)


def is_setting_up(before: State, line: Line) -> bool:
    """Whether it fills in the sheet of a new NPC that nobody has seen yet."""
    owner = getattr(line.event, "character", None)
    return line.audience == GM_ONLY and isinstance(owner, int) and owner not in before.characters


def tell_result(account: Account, place: int) -> None:
    line, setting, book = account.known[place], account.setting, account.book
    clock = line.event.timer if isinstance(line.event, world.TimerSet) else None
    if clock and clock.size and clock.left and not _is_set_again(account, place, clock.id):
        blanks = {"timer": clock.name, "filled": str(clock.size - clock.left), "size": str(clock.size)}
        account.say(place, "", book.of("clock stands"), blanks)
    if isinstance(line.event, (*_ONLY_LISTED, *_ONLY_WITH_THE_DICE)) or is_setting_up(setting.before, line):
        return
    match line.event:
        case _ if line.half == "exact":
            pass
        case HealthSeen(character, health) if health == DOWN and _gains_a_condition(
            account, place, character
        ):
            # “Snag dies” says it better.
            pass
        case HealthSeen(character):
            account.repeat(place, line.text, setting.name(character))
        case ruling.Narrated(_, blow) if blow:
            tell_blow(account, place, blow)
        case Rolled() as rolled:
            _tell_roll(account, place, rolled)
        case ruling.Concluded(character, succeeded):
            if account.action and character != account.actor:
                account.say(place, setting.name(character), book.of("succeeds" if succeeded else "fails"))
        case own_rules.BandReached(table, label):
            _tell_band(account, place, table, label)
        case sheet.MeterChanged() as change:
            _tell_meter(account, place, change)
        case sheet.ConditionSet() as change:
            _tell_condition(account, place, change)
        case sheet.ItemsChanged(character, item, amount):
            _tell_goods(account, place, character, amount, _counted(item, abs(amount)))
        case sheet.MoneyChanged(character, amount):
            _tell_goods(
                account, place, character, amount, f"{abs(amount):,} {wording_of(setting.after).money_label}"
            )
        case Stepped() as stepped:
            tell_walk(account, place, stepped)
        case world.TimerEnded(name, is_clock=True):
            account.say(place, "", book.of("clock fills"), {"timer": name})
        case world.TimerEnded(name, True, 1) if _is_named_next(account, place, name):
            pass
        case world.TimerEnded(name, fired, times):
            blanks = {"timer": name, "count": f"{times:,}" if times > 1 else ""}
            account.say(place, "", book.of("timer fires" if fired else "timer stops"), blanks)
        case world.NoiseHeard(0) if account.action or any(map(blow_in, account.known.values())):
            # Those who saw the shot need not be told that they heard it.
            pass
        case _:
            _tell_note(account, place, line)


def _gains_a_condition(account: Account, place: int, character: int) -> bool:
    near = (line.event for at, line in account.known.items() if abs(at - place) <= NEARBY)
    return any(isinstance(e, sheet.ConditionSet) and e.character == character and e.condition for e in near)


def _is_named_next(account: Account, place: int, timer: str) -> bool:
    """Whether the rules go on to say in their own words what became of it, as of a charge that goes off."""
    return any(
        at in account.untold and account.is_a_told_note(line) and line.text.startswith(f"The {timer} ")
        for at, line in account.following(place, 1)
    )


def _tell_note(account: Account, place: int, line: Line) -> None:
    phrases, caught = look_up(account.book.notes, line.text)
    if phrases is not None and not line.text.startswith("For the GM"):
        caught |= {key: account.setting.called(caught[key]) for key in caught.keys() & {"weapon"}}
        account.say(place, caught.pop("who", ""), phrases, caught)
    elif not (line.kind == "note" and NEW_VALUE.fullmatch(line.text)):
        words = account.setting.prose(line.prose)
        who = account.setting.name(account.actor) if account.action else ""
        account.repeat(place, f"{line.text} “{words}”" if words else line.text, who)


def _tell_roll(account: Account, place: int, rolled: Rolled) -> None:
    """A roll with nothing to beat is only arithmetic, and the actor's own are told by their outcome."""
    words, caught = look_up(account.book.rolls, rolled.purpose)
    is_the_deed = (
        rolled.actor == account.actor
        and (words is None or words.means)
        and any(line.kind == "outcome" for _, line in account.following(place))
    )
    if rolled.succeeded is None or is_the_deed:
        return
    phrases = account.book.of("passes a roll" if rolled.succeeded else "fails a roll")
    if words:
        phrases = words.success if rolled.succeeded else words.failure
    blanks = {name: account.setting.called(each) for name, each in caught.items()}
    account.say(place, account.setting.name(rolled.actor), phrases, {"roll": rolled.purpose, **blanks})


def _tell_band(account: Account, place: int, table: str, label: str) -> None:
    rolled = account.roll_before(place)
    if account.sayings and account.sayings[-1].place == place:
        account.repeat(place, label)
    elif label:
        who = (
            account.setting.name(rolled.actor) if rolled and rolled.actor and rolled.purpose == table else ""
        )
        account.say(
            place, who, account.book.of("band" if who else "lone band"), {"table": table, "label": label}
        )


def _tell_meter(account: Account, place: int, change: sheet.MeterChanged) -> None:
    line, who = account.known[place], account.setting.name(change.character)
    is_life, moved = account.setting.is_life(change), change.amount - change.excess
    if is_life and change.amount < 0:
        _tell_harm(account, place, change)
        return
    is_cost = line.is_cost or (change.character == account.actor and not is_life)
    is_routine = is_cost or (line.is_upkeep and not line.override)
    if moved and (not is_routine or line.is_the_gms_own):
        key = "loses" if moved < 0 else "heals" if is_life else "gains"
        account.say(
            place,
            who,
            account.book.of(key, change.meter.name),
            {"amount": f"{abs(moved):,}", "meter": change.meter.label},
        )


def _tell_harm(account: Account, place: int, change: sheet.MeterChanged) -> None:
    who, last = account.setting.name(change.character), account.last_saying
    earlier = account.known.get(last.place) if last else None
    # A ruleset that narrates its hits with no `Blow`, as all did in older logs, has told this already.
    if (
        earlier
        and isinstance(earlier.event, ruling.Narrated)
        and not earlier.event.blow
        and who in earlier.text
    ):
        words = set(re.findall(r"\w+", earlier.text))
        if words & {"hit", "hits"} and str(-change.amount) in words:
            return
    account.gather_harm(place)
    total = account.known[place].event
    assert isinstance(total, sheet.MeterChanged)
    blanks = {"amount": f"{-total.amount:,}", "meter": change.meter.label}
    said = account.say(place, who, account.book.of("harmed", change.meter.name), blanks)
    if said and said.who == [who]:
        said.victim = change.character


def _tell_condition(account: Account, place: int, change: sheet.ConditionSet) -> None:
    book, who, condition = account.book, account.setting.name(change.character), change.condition
    words, caught = look_up(book.conditions, change.name)
    words = words or ConditionWords()
    entry = account.setting.entry(caught.get("entry") or change.name)
    blanks = {"condition": change.name, "entry": entry.name if entry else caught.get("entry", "")}
    blanks["title"] = re.sub(
        r"(?<![\w'])(?!(?:and|from|of|on|the|to|with)\b)\w", lambda m: m[0].upper(), blanks["entry"]
    )
    manner = "of an entry" if entry and entry.use and not change.name.endswith(("ed", "ing")) else ""
    if condition is None:
        later = (line.event for at, line in account.following(place, NEARBY) if at in account.untold)
        if any(
            isinstance(each, sheet.ConditionSet)
            and each.condition
            and (each.character, each.name) == (change.character, change.name)
            for each in later
        ):
            # It is only being renewed.
            return
        account.say(place, who, book.of("no longer", manner) if words.lost is None else words.lost, blanks)
        return
    last = account.last_saying
    if last and last.victim == change.character and words.ending and not last.is_clause_about(who):
        account.end(last, words.ending, {"target": who})
        last.victim = None
        return
    if condition.rounds:
        span = describe_rounds(condition.rounds - change.renewed, condition.minute)
        blanks["span"] = re.sub(r"^1 (?=\w+$)", "an " if "hour" in span else "a ", span)
    said = account.say(place, who, book.of("is", manner) if words.gained is None else words.gained, blanks)
    if said and last and said is not last and account.setting.is_by_kind:
        # "No longer held and stiff" would say that both have ended.
        said.stands_alone = "no longer" in last.phrase


def _tell_goods(account: Account, place: int, character: int, amount: int, goods: str) -> None:
    line, name = account.known[place], account.setting.name
    for at, other in account.following(place, NEARBY) if amount > 0 else ():
        if at in account.untold and _is_other_half(line, other):
            account.untold.discard(at)
            blanks = {"goods": goods, "giver": name(getattr(other.event, "character", None))}
            account.say(place, name(character), account.book.of("gets"), blanks)
            return
    is_spent = amount < 0 and character == account.actor and bool(line.key)
    if amount and not is_spent:
        key = "parts with" if amount < 0 else "gets"
        account.say(place, name(character), account.book.of(key), {"goods": goods})


def _is_other_half(gain: Line, loss: Line) -> bool:
    """Whether one consequence moved the goods from one sheet to the other."""
    one, other = gain.event, loss.event
    is_same = type(one) is type(other) and getattr(one, "name", "") == getattr(other, "name", "")
    return is_same and gain.amount == -(loss.amount or 0) and bool(gain.key) and gain.key == loss.key


def _counted(item: str, count: int) -> str:
    if count > 1:
        return f"{count:,} {item}"
    if item.endswith("s") or re.match(r"(?i)(the|an?) |\w+'s ", item):
        return item
    return f"the {item}"


def _is_set_again(account: Account, place: int, timer: int) -> bool:
    later = (line.event for _, line in account.following(place, NEARBY))
    return any(isinstance(each, world.TimerSet) and each.timer.id == timer for each in later)
