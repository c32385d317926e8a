"""Says what a change of seat or role would do, for the page that asks. It refuses as the change would."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from engine.commands.campaign import is_recruiting, is_removed, require_not_archived
from engine.commands.cast import RetireCharacter
from engine.commands.command import Command, decide
from engine.commands.seats import LetBack, RemoveMember, SetGm, TakeOn, owner_of
from engine.refusal import OutOfTurn
from engine.world.character import Character
from games.models import Application
from games.reads.reader import Reader, whole_state_of
from games.reads.seating.line import line_of

SECRETS = "every secret, past ones too: whispers, private notes, hidden rolls and all that is prepared"


@dataclass(frozen=True)
class Change:
    # What to tell the user afterwards.
    done: str
    question: str = ""
    # If there are none, the user is not asked.
    effects: Sequence[str] = ()
    button: str = ""


def removal(reader: Reader, member: int) -> Change:
    _check_allowed(reader, RemoveMember(reader.member, member))
    state, name = reader.state, reader.roster.name_of(member)
    own = [each for each in state.party() if owner_of(state, each) == member]
    effects = [*_of_retiring(reader, own)]
    for lent in (each for each in state.played_by(member) if each not in own):
        effects.append(f"{lent.name} goes back to {reader.roster.name_of(owner_of(state, lent))}.")
    is_private = state.options["access"] == "private"
    if member == reader.member:
        if is_private:
            effects.append("You can no longer read this campaign.")
        way_back = "ask for a seat again" if is_recruiting(state) else "come back with an invitation"
        effects.append(f"Your posts stay. You can {way_back}.")
        return Change(f"You have left {state.title}.", f"Leave {state.title}?", effects, "Leave")
    barred = "read, post or join" if is_private else "post or join"
    effects.append(f"{name} cannot {barred}, even with a link, until a GM lets them back in under Seats.")
    effects.append("Their posts stay.")
    return Change(f"{name} is removed.", f"Remove {name} from {state.title}?", effects, f"Remove {name}")


def letting_back(reader: Reader, member: int) -> Change:
    _check_allowed(reader, LetBack(reader.member, member))
    name = reader.roster.name_of(member)
    if not is_removed(reader.state, member):
        raise OutOfTurn(f"{name} is not being kept out any more.")
    return Change(f"{name} is a player again, and can make a character. You can also bring an old one back.")


def making_a_gm(reader: Reader, member: int) -> Change:
    _check_allowed(reader, SetGm(reader.member, member, is_gm=True))
    name = reader.roster.name_of(member)
    return Change(f"{name} is now a GM.", f"Make {name} a co-GM?", _of_a_new_gm(name), f"Make {name} a co-GM")


def handing_over(reader: Reader, member: int) -> Change:
    _check_allowed(reader, SetGm(reader.member, member, is_gm=True))
    name, title = reader.roster.name_of(member), reader.state.title
    stays = [each for each in reader.state.gms() if each not in (member, reader.member)]
    effects = (*_of_a_new_gm(name), *_of_stepping_down(reader, [member, *stays]))
    return Change(f"{name} now runs {title}.", f"Hand {title} over to {name}?", effects, f"Hand it to {name}")


def stepping_down(reader: Reader, member: int) -> Change:
    _check_allowed(reader, SetGm(reader.member, member, is_gm=False))
    name = reader.roster.name_of(member)
    if not reader.state.is_gm(member):
        raise OutOfTurn(f"{name} is not a GM any more.")
    if member == reader.member:
        effects = _of_stepping_down(reader, [each for each in reader.state.gms() if each != member])
        return Change(
            "You are now a player.", f"Step down as GM of {reader.state.title}?", effects, "Step down"
        )
    loss = f"{name} loses the settings and the GM's secrets, but knows whatever they have read."
    return Change(f"{name} is now a player.", f"Make {name} a player again?", [loss], f"Make {name} a player")


def taking_on(reader: Reader) -> Change:
    _check_allowed(reader, TakeOn(reader.member or 0))
    effects = (
        f"You become the only GM, and can read {SECRETS}.",
        f"You take the place of {_names(reader, reader.state.gms())}, and every member is told.",
    )
    return Change("", f"Take {reader.state.title} on?", effects, "Take it on")


def retirement(reader: Reader, character: int) -> Change:
    _check_allowed(reader, RetireCharacter(reader.member, character))
    sheet = reader.state.characters[character]
    effects = [*_of_retiring(reader, [sheet])]
    if sheet.member not in (None, reader.member):
        effects.append(f"{reader.roster.name_of(sheet.member)} no longer plays {sheet.name}.")
    if sheet.member is not None:
        effects.append(f"Only a GM can bring {sheet.name} back.")
    return Change(f"{sheet.name} has retired.", f"Retire {sheet.name}?", effects, f"Retire {sheet.name}")


def _check_allowed(reader: Reader, command: Command) -> None:
    require_not_archived(reader.state)
    decide(whole_state_of(reader.campaign), command)


def _of_retiring(reader: Reader, characters: list[Character]) -> Iterator[str]:
    state = reader.state
    for each in characters:
        yield f"{each.name} retires, and leaves the game with all that they carry."
        if each.id in state.actions or each.id in state.late_actions:
            yield f"{each.name}'s waiting action is dropped."
    frees_a_seat = any(not each.is_npc and not each.is_out for each in characters)
    waiting = line_of(reader.campaign).filter(stage=Application.Stage.WAITING)
    if frees_a_seat and (first := waiting.first()):
        yield f"{reader.roster.name_of(first.member)} is first on the waitlist for the seat."


def _of_a_new_gm(name: str) -> tuple[str, ...]:
    return (
        f"{name} can read {SECRETS}. What they have read cannot be taken back.",
        f"{name} can change the settings, go back on turns, remove members and take other GMs' roles away.",
    )


def _of_stepping_down(reader: Reader, gms: Iterable[int]) -> tuple[str, ...]:
    return (
        "You become a player, and lose the settings and the GM's secrets, your own preparation too.",
        f"Only {_names(reader, gms, 'or')} can make you a GM again.",
    )


def _names(reader: Reader, members: Iterable[int], joiner: str = "and") -> str:
    return f" {joiner} ".join(map(reader.roster.name_of, members))
