"""What a pack's rules bring about beside their deeds: wounds, saves, rests and figures that matter."""

from engine.effects.harm import TEMPORARY
from engine.events.hidden_numbers import HealthSeen
from engine.events.ruling import Narrated
from engine.events.sheet import ConditionSet, MeterChanged, MeterSet, StatSet
from engine.events.turn import Rolled
from engine.names import name_key
from engine.play.figures import is_granted
from engine.play.story import wounds
from engine.play.story.account import Account
from engine.play.story.phrasebook import look_up
from engine.play.story.results import is_setting_up
from engine.play.story.untold_conditions import goes_without_saying
from engine.world.hidden_numbers import DOWN, HEALTH_WORDS

_REST = {"{who} takes a {length} rest.": True}
_FAILED = {
    "{who} fails the {_} Save against {_} without a roll ({_}).": True,
    "{who} fails the save against {_} without a roll ({_}).": True,
}


def tell_by_kind(account: Account, place: int) -> bool:
    """Returns whether the line is dealt with. Any other is told as in every game."""
    line = account.known[place]
    if line.half == "exact" or is_setting_up(account.setting.before, line):
        return False
    if (victim := wounds.victim_in(account, place)) is not None:
        kind = account.saved[1] if account.saved and account.saved[0] == victim else ""
        account.saved = None
        wounds.tell_wound(account, place, victim, kind)
        return True
    match line.event:
        case Rolled() as rolled if rolled.succeeded is not None:
            return _tell_save(account, place, rolled)
        case Narrated(text) if caught := look_up(_REST, text)[1]:
            _tell_rest(account, place, caught)
        case Narrated(text) if caught := look_up(_FAILED, text)[1]:
            _tell_sure_failure(account, place, caught["who"])
        case ConditionSet() as change:
            return goes_without_saying(account, place, change)
        case HealthSeen() as seen:
            return _tell_health(account, place, seen)
        case MeterChanged() as change:
            _tell_meter(account, place, change)
        case MeterSet(character, name, meter) if meter and name == TEMPORARY:
            _say_amount(account, place, character, "gains", name, meter.value)
        case StatSet(character, name, value) if value is not None and (line.key or line.override):
            blanks = {"value": f"{value:,}"}
            account.say(place, account.setting.name(character), account.book.of("stat", name), blanks)
        case _:
            return False
    return True


def _tell_health(account: Account, place: int, seen: HealthSeen) -> bool:
    """Of a run of blows, only how the last leaves its victim is told. That a blow hurts is not news."""
    last, who = account.last_saying, account.setting.name(seen.character)
    is_after_a_blow = last is not None and last.victim == seen.character
    later = (line.event for _, line in account.following(place))
    changes_again = any(
        isinstance(each, HealthSeen) and each.character == seen.character and each.health != each.was
        for each in later
    )
    is_news = seen.health not in (seen.was, next(iter(HEALTH_WORDS)))
    if (is_after_a_blow or seen.dealt) and (changes_again or not is_news):
        return True
    if seen.health == DOWN or not is_news:
        return False
    if last and is_after_a_blow and not last.is_clause_about(who):
        account.end(last, account.book.of("leaves them"), {"target": who, "health": seen.health})
        last.victim = None
    else:
        account.say(place, who, account.book.of("is"), {"condition": seen.health})
    return True


def _tell_save(account: Account, place: int, rolled: Rolled) -> bool:
    """One against the entry that was just used need not name it again."""
    usage, (save, _, cause) = account.last_use, rolled.purpose.partition(" against ")
    if not (usage and name_key(cause) == name_key(usage.name) and name_key(save).endswith("save")):
        return False
    stat = save[: -len("save")].strip()
    phrases = account.book.of("makes a save" if rolled.succeeded else "fails a save")
    blanks = {"stat": account.setting.called(stat)}
    if said := account.say(place, account.setting.name(rolled.actor), phrases, blanks):
        said.opens_a_fate = True
    account.saved = rolled.actor or 0, usage.saved_harm
    return True


def _tell_sure_failure(account: Account, place: int, who: str) -> None:
    if said := account.say(place, who, account.book.of("cannot save")):
        said.opens_a_fate = True
    usage = account.last_use
    victim = next((each for each in (usage.at if usage else ()) if account.setting.name(each) == who), 0)
    account.saved = victim, usage.saved_harm if usage else ""


def _tell_rest(account: Account, place: int, caught: dict[str, str]) -> None:
    """What it heals is added up, and what else it refills is left to the list of changes."""
    who, healed, life = caught["who"], 0, None
    for at, line in account.following(place):
        event, usage = line.event, getattr(line.event, "usage", None)
        if line.is_the_gms_own or look_up(_REST, line.text)[0]:
            break
        if at not in account.untold:
            continue
        if isinstance(event, MeterChanged) and account.setting.name(event.character) == who:
            if account.setting.is_life(event) and event.amount > 0:
                healed, life = healed + event.amount - event.excess, event
            if not account.harm_in(at):
                account.untold.discard(at)
        elif usage and account.setting.name(usage.by) == who:
            account.untold.discard(at)
    account.say(place, who, account.book.of("rests"), {"length": caught["length"]}, apart=True)
    if life and healed:
        _say_amount(account, place, life.character, "heals", life.meter.name, healed)


def _tell_meter(account: Account, place: int, change: MeterChanged) -> None:
    """Costs, and meters that only count uses, are bookkeeping unless the phrasebook has words for them."""
    line, moved, name = account.known[place], change.amount - change.excess, change.meter.name
    key = "loses" if moved < 0 else "heals" if account.setting.is_life(change) else "gains"
    sheet = account.setting.after.characters.get(change.character)
    is_counted = key != "heals" and sheet is not None and is_granted(sheet, name)
    is_regular = line.is_upkeep and not line.override and not account.setting.after.own.pack
    is_routine = line.is_cost or is_regular or (is_counted and f"{key} {name}" not in account.book.phrases)
    if moved and (not is_routine or line.is_the_gms_own):
        _say_amount(account, place, change.character, key, name, abs(moved))


def _say_amount(account: Account, place: int, character: int, key: str, meter: str, amount: int) -> None:
    label = account.setting.called(meter).replace("_", " ")
    blanks = {"amount": f"{amount:,}", "meter": label.replace("points", "point") if amount == 1 else label}
    account.say(place, account.setting.name(character), account.book.of(key, meter), blanks)
