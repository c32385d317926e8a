"""The sentences for attacks that a ruleset has narrated with a `Blow`."""

from engine.events.ruling import Blow, Narrated
from engine.play.story.account import Account
from engine.play.story.deeds import with_weapon
from engine.play.story.phrasebook import look_up
from engine.play.story.voice import listed
from engine.play.telling import Line

_NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


def blow_in(line: Line) -> Blow | None:
    return line.event.blow if isinstance(line.event, Narrated) else None


def tell_blow(account: Account, place: int, blow: Blow) -> None:
    if blow.kind == "attack":
        _tell_attack(account, place, blow)
    elif blow.by is not None:
        _tell_exchange(account, place, blow)
    elif blow.kind == "hit" and blow.at:
        blanks = {"part": blow.part, "armour": blow.armour, "amount": _taken(account, [place], blow.at[0])}
        if said := account.say(place, account.setting.name(blow.at[0]), account.book.of("is hit"), blanks):
            said.victim = blow.at[0]
    else:
        account.repeat(place, account.known[place].text)


def in_words(number: int) -> str:
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else f"{number:,}"


def _blanks(account: Account, blow: Blow) -> dict[str, str]:
    names = [account.setting.name(each) for each in blow.at if each != blow.by]
    marks = [f"{each}'s {blow.part}" if blow.part else each for each in names]
    times = "" if blow.times == 1 else "twice" if blow.times == 2 else f"{in_words(blow.times)} times"
    blanks = {"target": listed(marks), "victim": listed(names), "times": times}
    blanks["count"] = in_words(blow.times) if times else ""
    return with_weapon(blanks, account.setting.called(blow.weapon))


def _tell_exchange(account: Account, place: int, blow: Blow) -> None:
    """One that says at once who struck, with what, and how it went."""
    words = account.book.deeds.get(f"attack {blow.manner}") or account.book.deeds["attack"]
    blanks = _blanks(account, blow)
    if blow.kind == "hit":
        blanks["amount"] = _taken(account, [place], blow.at[0])
    phrases = account.book.for_deed(words, "success" if blow.kind == "hit" else "failure")
    if blow.kind == "dodge":
        phrases = account.book.of("dodged", blow.manner)
    said = account.say(place, account.setting.name(blow.by), phrases, blanks)
    if said and blanks.get("amount"):
        said.victim = blow.at[0]


def _tell_attack(account: Account, place: int, blow: Blow) -> None:
    """An attack on one target takes in how its shots or blows went. Any other leaves them to follow."""
    book, blanks = account.book, _blanks(account, blow)
    said = account.say(place, account.setting.name(blow.by), book.of("attack", blow.manner), blanks)
    later: dict[int, Blow] = {}
    is_parried = False
    for at, line in account.following(place):
        if (each := blow_in(line)) and each.kind == "attack":
            break
        meaning = look_up(book.rolls, line.rolled.purpose)[0] if line.rolled else None
        is_parried |= bool(meaning and meaning.means == "parry" and line.succeeded)
        if each and at in account.untold:
            later[at] = each
    wild, hits, misses = (
        [at for at, e in later.items() if e.kind == kind] for kind in ("wild", "hit", "miss")
    )
    if said is None:
        return
    if wild:
        account.end(said, book.of("wild", blow.manner), {})
        account.untold -= set(wild)
        if misses and account.say(misses[0], "", book.of("wild miss")):
            account.untold -= set(misses)
    elif blow.at[1:]:
        account.untold -= {at for at in misses if any(later[at].at == later[hit].at for hit in hits)}
    elif len(misses) == blow.times:
        account.end(said, book.of("parried" if is_parried else "misses", blow.manner), blanks)
        account.untold -= set(misses)
    elif hits and book.of("hits", blow.manner) and all(later[at].at == blow.at for at in hits):
        landed = {1: "once", 2: "twice"}.get(len(hits), f"{in_words(len(hits))} times")
        result = {
            "amount": _taken(account, hits, blow.at[0]),
            "landed": landed if blow.times > 1 else "",
            "armour": later[hits[0]].armour,
        }
        account.end(said, book.of("hits past a parry" if is_parried else "hits", blow.manner), result)
        account.untold -= {*hits, *misses}
        said.victim = blow.at[0]


def _taken(account: Account, hits: list[int], victim: int) -> str:
    """What these hits took from the victim's life, which then needs no telling. A ward's note comes first."""
    losses = {}
    for hit in hits:
        for at, line in account.following(hit):
            if account.is_a_told_note(line):
                break
            if (harm := account.harm_in(at)) and harm.character == victim:
                losses[at] = -harm.amount
                break
    if len(losses) < len(hits):
        return ""
    account.untold -= losses.keys()
    return f"{sum(losses.values()):,}"
