"""Rulings and narration that a turn does not use wait with their action, or go back to their writer."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from engine.events import log
from engine.events.forum import MAIN_TEXT
from engine.turn.rulings import action_key
from engine.world.audience import EVERYONE, Viewer, covers
from engine.world.state import State
from engine.world.thread import GAME
from games.appending.notices import notify
from games.appending.writer import Writer
from games.composing.desk_work import ruling_in_words, turn_rulings_in_words
from games.composing.typed_rulings import TypedRuling, TypedRulings, decode_rulings
from games.markup import literal
from games.models import Desk
from games.store.drafts import current_desk
from games.writes.unsent import add_to_unsent, as_private


def keep_rulings(desk: Desk, rulings: TypedRulings) -> None:
    if rulings != decode_rulings(desk.rulings):
        desk.rulings = log.encode(rulings)
        desk.revision += 1


def follow_actions(writer: Writer, before: State) -> None:
    """After a change to the game, takes off the desk whatever was for an action that is gone."""
    state = writer.state
    if state.turn.number != before.turn.number:
        return
    if state.turn.phase == "open" and not _actions_replaced(before, state):
        return
    if desk := current_desk(writer.campaign):
        _follow(writer, desk, before)
        desk.save(update_fields=["rulings", "revision", "narrations"])


def set_stale_rulings_aside(writer: Writer, desk: Desk) -> None:
    """Hands back the rulings on actions that are gone, and stops holding scenes that are gone."""
    _follow(writer, desk, writer.state)


def take_waiting_work(state: State, desk: Desk) -> Desk | None:
    """Moves the work on those who do not play in this turn to a desk for the next, if there is any."""
    rulings = decode_rulings(desk.rulings)
    waiting = {each.id for each in state.cast() if each.scene in rulings.held or state.in_free_play(each)}
    rows = {key: row for key, row in rulings.rows.items() if key in waiting and not row.is_blank}
    following = Desk(campaign_id=desk.campaign_id)
    keep_rulings(following, TypedRulings(rows, carried=tuple(rows)))
    for narrator in _narrators(state):
        texts = desk.narration(narrator)
        if carried := {key: texts.pop(key) for key in waiting & texts.keys()}:
            following.keep_narration(narrator, carried)
            desk.keep_narration(narrator, texts)
    return following if rows or following.narrations else None


def carry_over(writer: Writer, following: Desk, before: State) -> None:
    """Saves the carried desk once the next turn is open, less any work on a replaced action."""
    following.turn_seq = writer.campaign.turn_seq
    _follow(writer, following, before)
    following.save()


def hand_back_work(writer: Writer, desk: Desk) -> None:
    """Moves all that is left on a desk to its writers' composers, each part as secret as it was."""
    rulings = decode_rulings(desk.rulings)
    _hand_back(writer, desk, rulings.rows.keys(), None, "Its turn did not use it")
    if words := turn_rulings_in_words(rulings):
        _to_composer(writer, writer.state.gms(), as_private(f"Your rulings on the turn: {literal(words)}"))


def _follow(writer: Writer, desk: Desk, before: State) -> None:
    state, rulings = writer.state, decode_rulings(desk.rulings)
    cast = {each.id for each in state.cast()}
    stale = [
        key for key, row in rulings.rows.items() if key not in cast or row.action != action_key(state, key)
    ]
    unfit = [key for key in _actions_replaced(before, state) if not _narration_still_fits(before, state, key)]
    retired = [key for key in state.characters if key not in cast]
    _hand_back(writer, desk, stale, {*unfit, *retired}, "The action is no longer there")
    rows = {key: row for key, row in rulings.rows.items() if key not in stale}
    if state.turn.phase == "closed":
        # A blank ruling on the old action has the draft say that one was set aside.
        rows |= {key: TypedRuling(rulings.rows[key].action) for key in stale if key in state.actions}
    in_rounds = {each.id for each in state.all_scenes() if not each.free_play}
    keep_rulings(
        desk, replace(rulings, rows=rows, held=tuple(key for key in rulings.held if key in in_rounds))
    )


def _actions_replaced(before: State, state: State) -> list[int]:
    """Lists the characters whose action has been replaced or withdrawn, or who have retired."""
    actors = before.actions.keys() | before.late_actions.keys()
    return [
        key
        for key, each in state.characters.items()
        if key in before.characters
        and (
            (each.retired and not before.characters[key].retired)
            or (key in actors and before.waiting_action(key) not in (None, state.waiting_action(key)))
        )
    ]


def _narration_still_fits(before: State, state: State, key: int) -> bool:
    """Whether narration stays: the turn is closed or the words are the same, and no more may read it."""
    old, new = before.waiting_action(key), state.waiting_action(key)
    if not (old and new and covers(old.audience, new.audience)):
        return False
    return state.turn.phase == "closed" or (old.prose is not None and old.prose == new.prose)


def _hand_back(
    writer: Writer, desk: Desk, ruled: Collection[int], narrated: Collection[int] | None, why: str
) -> None:
    """Hands back rulings and narration (all of it for None). The caller deletes the rulings."""
    state, rows = writer.state, decode_rulings(desk.rulings).rows
    for narrator in _narrators(state):
        texts = desk.narration(narrator)
        sections = [key for key in sorted(texts) if narrated is None or key in narrated]
        parts = []
        for key in sections:
            # Nobody can say any more who read an action that is gone.
            if narrated is None and _is_public(state, key):
                parts.append(texts.pop(key))
            else:
                parts.append(as_private(f"Your narration of {literal(_name(state, key))}:\n{texts.pop(key)}"))
        if parts:
            desk.keep_narration(narrator, texts)
        for key in ruled if narrator.is_gm else ():
            if not rows[key].is_blank:
                words = f"Your ruling on {_name(state, key)}: {ruling_in_words(rows[key])}"
                parts.append(as_private(literal(words)))
        if parts:
            members = state.gms() if narrator.is_gm else [narrator.member or 0]
            _to_composer(writer, members, "\n\n".join(parts))
            notify(
                writer, "desk", members, f"Something that you wrote at the desk is in your composer. {why}."
            )


def _narrators(state: State) -> Iterator[Viewer]:
    """Yields a viewer for each player, and one for all the GMs, who share their work."""
    return map(state.viewer, [*state.gms()[:1], *state.non_gms()])


def _is_public(state: State, section: int) -> bool:
    if section == MAIN_TEXT:
        return True
    action = state.actions.get(section)
    return bool(action and action.audience is EVERYONE and state.characters[section].audience is EVERYONE)


def _name(state: State, key: int) -> str:
    return state.characters[key].name if key in state.characters else "someone who is gone"


def _to_composer(writer: Writer, members: Collection[int], text: str) -> None:
    for member in writer.roster.members.values():
        if member.number in members and member.user:
            add_to_unsent(member.user, writer.campaign.pk, GAME, text)
