"""The GM accepts readings of players' and NPCs' words as their moves, or takes that back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from accounts.models import User
from engine.commands.accepting import AcceptPost, AcceptReading, UndoAccepting
from engine.commands.command import decide
from engine.events import log
from engine.refusal import OutOfTurn, Refusal
from engine.turn.rulings import action_key
from games.appending.writer import Writer
from games.composing.chosen_action import checked_reading, chosen_action
from games.composing.typed_rulings import decode_rulings
from games.reads.desk_offers import DeskChoice, Offers
from games.store.drafts import current_desk
from games.writes.acting import acting_as_gm
from games.writes.desk import require_in_play
from games.writes.single_actions import declare_for_npc
from games.writes.unused_work import keep_rulings


@dataclass
class Outcome:
    """By character: the new key of each action that changed, and why each of the others did not."""

    keys: dict[int, str] = field(default_factory=dict)
    refusals: dict[int, str] = field(default_factory=dict)


def accept(user: User, campaign_id: int, turn: int, choices: Sequence[DeskChoice]) -> Outcome:
    """Gives free text its move, or makes a missing player's post their action. The GM's rulings stay."""
    return _each(user, campaign_id, turn, choices, _accept)


def undo(user: User, campaign_id: int, turn: int, choices: Sequence[DeskChoice]) -> Outcome:
    """Makes each action free text again, or only a post again."""
    return _each(user, campaign_id, turn, choices, _undo)


def give_to_npcs(user: User, campaign_id: int, turn: int, choices: Sequence[DeskChoice]) -> Outcome:
    """Declares only each move, since the GM's prose may tell more than the players are to know."""
    return _each(user, campaign_id, turn, choices, _give)


def _each(
    user: User,
    campaign_id: int,
    turn: int,
    choices: Sequence[DeskChoice],
    do: Callable[[Writer, int, Offers, DeskChoice], None],
) -> Outcome:
    """One that is refused holds up no other."""
    with acting_as_gm(user, campaign_id, "accept a reading") as (writer, gm):
        require_in_play(writer.state.turn.number, turn)
        before, outcome, desk = writer.state, Outcome(), current_desk(writer.campaign)
        if desk and desk.wanted == desk.Wanted.PUBLISH:
            raise OutOfTurn(f"Turn {turn} is being published.")
        offers = Offers(writer.campaign, before, gm)
        for key, choice in {each.character: each for each in choices}.items():
            try:
                before.character(key)
                do(writer, gm, offers, choice)
                outcome.keys[key] = action_key(writer.state, key)
            except Refusal as refusal:
                outcome.refusals[key] = str(refusal)
        if desk:
            rulings = decode_rulings(desk.rulings)
            rows = {
                key: replace(row, action=outcome.keys[key])
                for key, row in rulings.rows.items()
                if key in outcome.keys and row.action == action_key(before, key)
            }
            keep_rulings(desk, replace(rulings, rows=rulings.rows | rows))
            desk.save(update_fields=["rulings", "revision"])
        return outcome


def _accept(writer: Writer, gm: int, offers: Offers, choice: DeskChoice) -> None:
    key = choice.character
    if action := writer.state.waiting_action(key):
        if choice.key != action_key(writer.state, key):
            raise _changed(writer, choice)
        writer.do(AcceptReading(gm, key, checked_reading(choice.action)), action.post)
        return
    if (post := offers.post_named(choice)) is None:
        raise _changed(writer, choice)
    known = offers.readings.known_to(writer.state.characters[key])
    chosen = chosen_action(*known, key, post.source, post.audiences, None, choice.action)
    salt = writer.new_salt()
    prose = log.prose_digest(salt, chosen.text)
    facts = decide(writer.state, AcceptPost(gm, key, choice.action, prose, post.seq, chosen.audience))
    writer.keep_prose(chosen.text, facts[-1].audience, post.seq, salt)
    writer.append(facts, post.seq)


def _undo(writer: Writer, gm: int, offers: Offers, choice: DeskChoice) -> None:
    accepted, action = offers.accepted.get(choice.character), writer.state.waiting_action(choice.character)
    if accepted is None or action is None or choice.key != accepted.choice.key:
        raise _changed(writer, choice)
    writer.do(UndoAccepting(gm, choice.character, accepted.from_post), action.post)


def _give(writer: Writer, gm: int, offers: Offers, choice: DeskChoice) -> None:
    if choice.key != action_key(writer.state, choice.character):
        raise _changed(writer, choice)
    declare_for_npc(writer, gm, choice.character, choice.action)


def _changed(writer: Writer, choice: DeskChoice) -> OutOfTurn:
    name = writer.state.characters[choice.character].name
    return OutOfTurn(f"{name}'s action or post has changed since you saw it.")
