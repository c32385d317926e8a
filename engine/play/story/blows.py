"""The sentences for attacks that a ruleset has narrated with a `Blow`."""

from collections.abc import Iterator

from engine.english import how_often, in_a_list, number_in_words
from engine.events.ruling import Blow, Narrated
from engine.events.sheet import ConditionSet
from engine.play.story.account import Account
from engine.play.story.deeds import with_weapon
from engine.play.story.phrasebook import look_up
from engine.play.telling import Line


def blow_in(line: Line) -> Blow | None:
    return line.event.blow if isinstance(line.event, Narrated) else None


def tell_blow(account: Account, place: int, blow: Blow) -> None:
    if blow.kind == "attack":
        _tell_attack(account, place, blow)
    elif blow.by is not None:
        _tell_exchange(account, place, blow)
    elif blow.kind == "hit" and blow.at:
        _tell_hits(account, place, blow)
    elif blow.kind == "miss" and blow.at:
        misses = {place: blow} | {at: e for at, e in _rest_of_attack(account, place) if e.kind == "miss"}
        names = dict.fromkeys(account.setting.name(key) for each in misses.values() for key in each.at)
        account.say(place, "", account.book.of("missed"), {"target": in_a_list(list(names))})
        account.untold -= misses.keys()
    else:
        account.repeat(place, account.known[place].text)


def _rest_of_attack(account: Account, place: int) -> Iterator[tuple[int, Blow]]:
    """The shots or blows that are still to be told, up to the next attack."""
    for at, line in account.following(place):
        if (blow := blow_in(line)) and blow.kind == "attack":
            return
        if blow and at in account.untold:
            yield at, blow


def _tell_hits(account: Account, place: int, blow: Blow) -> None:
    """Adds up the like hits that one victim takes from an attack, until one of them has some other effect."""
    victim, hits = blow.at[0], [place]
    alike = {at for at, each in _rest_of_attack(account, place) if each == blow}
    for at, line in account.following(place) if alike else ():
        if isinstance(line.event, ConditionSet) and line.event.character == victim:
            break
        if at in alike:
            hits.append(at)
    if not _losses(account, hits, victim):
        hits = [place]
    blanks = {"part": blow.part, "armour": account.setting.called(blow.armour)}
    blanks |= {"amount": _taken(account, hits, victim), "landed": how_often(len(hits)) if hits[1:] else ""}
    phrases = account.book.of("is hit often" if hits[1:] else "is hit")
    if said := account.say(place, account.setting.name(victim), phrases, blanks):
        said.victim = victim
        account.untold -= set(hits)


def _blanks(account: Account, blow: Blow) -> dict[str, str]:
    names = [account.setting.name(each) for each in blow.at if each != blow.by]
    marks = [f"{each}'s {blow.part}" if blow.part else each for each in names]
    times = "" if blow.times == 1 else how_often(blow.times)
    blanks = {"target": in_a_list(marks), "victim": in_a_list(names), "times": times}
    blanks["count"] = number_in_words(blow.times) if times else ""
    return with_weapon(blanks, account.setting.called(blow.weapon))


def _tell_exchange(account: Account, place: int, blow: Blow) -> None:
    """One that says at once who struck, with what, and how it went."""
    words = account.book.deeds.get(f"attack {blow.manner}") or account.book.deeds["attack"]
    blanks = _blanks(account, blow)
    words = account.follow_up(blanks, has_hit=blow.kind == "hit") or words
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
    later = dict(_rest_of_attack(account, place))
    is_parried = _is_parried(account, place)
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
    elif len(misses) == blow.times and not hits:
        key = "misses them all" if blow.at[1:] else "parried" if is_parried else "misses"
        account.end(said, book.of(key, blow.manner), blanks)
        account.untold -= set(misses)
    elif blow.at[1:] and (amount := _taken_by_each(account, blow, {at: later[at] for at in hits})):
        armour = account.setting.called(later[hits[0]].armour)
        account.end(said, book.of("hits them all"), {"amount": amount, "armour": armour})
        account.untold -= {*hits, *misses}
    elif hits and book.of("hits", blow.manner) and all(later[at].at == blow.at for at in hits):
        result = {
            "amount": _taken(account, hits, blow.at[0]),
            "landed": how_often(len(hits)) if blow.times > 1 else "",
            "armour": account.setting.called(later[hits[0]].armour),
        }
        account.end(said, book.of("hits past a parry" if is_parried else "hits", blow.manner), result)
        account.untold -= {*hits, *misses}
        said.victim = blow.at[0]
    else:
        account.untold -= {at for at in misses if any(later[at].at == later[hit].at for hit in hits)}


def _is_parried(account: Account, place: int) -> bool:
    for _, line in account.following(place):
        if (blow := blow_in(line)) and blow.kind == "attack":
            break
        meaning = look_up(account.book.rolls, line.rolled.purpose)[0] if line.rolled else None
        if meaning and meaning.means == "parry" and line.succeeded:
            return True
    return False


def _taken_by_each(account: Account, attack: Blow, hits: dict[int, Blow]) -> str:
    """What each target lost, if the attack hit every one of them once, just alike, and nobody else."""
    if sorted(each.at for each in hits.values()) != [(key,) for key in sorted(attack.at)]:
        return ""
    losses = [_losses(account, [at], each.at[0]) for at, each in hits.items()]
    amounts = {sum(each.values()) for each in losses}
    kinds = {(each.part, each.armour) for each in hits.values()}
    if not all(losses) or len(amounts) > 1 or len(kinds) > 1 or kinds.pop()[0] != attack.part:
        return ""
    account.untold -= {at for each in losses for at in each}
    return f"{amounts.pop():,}"


def _taken(account: Account, hits: list[int], victim: int) -> str:
    """What these hits took from the victim's life, which then needs no telling."""
    losses = _losses(account, hits, victim)
    account.untold -= losses.keys()
    return f"{sum(losses.values()):,}" if losses else ""


def _losses(account: Account, hits: list[int], victim: int) -> dict[int, int]:
    """By place, or nothing unless each hit has one. A ward's note must be told before its loss is."""
    losses = {}
    for hit in hits:
        for at, line in account.following(hit):
            if account.is_a_told_note(line):
                break
            if (harm := account.harm_in(at)) and harm.character == victim:
                losses[at] = -harm.amount
                break
    return losses if len(losses) == len(hits) else {}
