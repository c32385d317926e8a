"""What a writer is offered for a post: its readings, leaving it to the GM, and no action at all."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from engine.english import capitalised
from engine.moves.arguments import aimed, require_possible
from engine.reading.choices import is_held_to_choices, offered_to
from engine.reading.composer import understand
from engine.reading.move_writing import tell_move
from engine.reading.prose import MAX_READINGS
from engine.reading.prose.plain_words import in_plain_words
from engine.reading.prose.readings import Reading
from engine.refusal import Refusal
from engine.world.action import Action
from engine.world.audience import Audience
from engine.world.character import Character
from engine.world.state import State
from games.composing.choosing import action_to_replace, basis_of
from games.composing.chosen_action import FOR_THE_GM
from games.composing.composition import WrittenAction
from games.composing.readings import audience_of_reading, readings_of_post, without_markup


@dataclass(frozen=True)
class Choice:
    reading: Reading
    # The words of the post that it came from.
    quoted: str = ""
    # Whether fewer would know of it than may read the post.
    is_secret: bool = False


@dataclass(frozen=True)
class Choices:
    character: Character
    basis: str
    # In words, the action that any choice but talk would replace.
    replaces: str
    # None if free text would be refused.
    for_the_gm: Choice | None
    moves: tuple[Choice, ...] = ()
    is_sure: bool = False
    cannot: str = ""
    # Whether a move is the likeliest reading.
    seems_a_move: bool = False


def blank_choices(state: State, character: int) -> Choices:
    """What there is to choose before anything is written. It reads nothing, so it costs nothing."""
    actor, standing = state.character(character), action_to_replace(state, character)
    is_barred = is_held_to_choices(state, actor) or (actor.stopped_by and not state.is_late(character))
    return Choices(
        actor,
        basis_of(state, character),
        action_in_words(state, standing) if standing else "",
        None if is_barred else Choice(Reading()),
    )


def choices_for(
    state: State,
    by: int | None,
    character: int,
    text: str,
    audiences: Sequence[Audience],
    tagged: WrittenAction | None = None,
) -> Choices:
    """`audiences` are the post's, by scope. `tagged` is the action that its text has."""
    blank, found = blank_choices(state, character), readings_of_post(state, by, character, text)
    words = without_markup(text)

    def choice(reading: Reading) -> Choice:
        if tagged:
            audience = tagged.audience
        else:
            audience = audience_of_reading(state, by, character, text, audiences, reading.action, found)
        return Choice(reading, _quoted(words, reading.marks), audience != audiences[0])

    no_move = next((each for each in found.readings if each.action == FOR_THE_GM), Reading())
    moves = [each for each in found.readings if each.action != FOR_THE_GM]
    # Where only a stage's choices will do, any prose may go with any of them.
    if is_held := is_held_to_choices(state, blank.character):
        others = _stage_choices(state, by, blank.character)
        moves += (each for each in others if each.action not in {move.action for move in moves})
    return Choices(
        blank.character,
        blank.basis,
        blank.replaces,
        choice(no_move) if blank.for_the_gm else None,
        tuple(map(choice, moves[:MAX_READINGS])),
        found.sure,
        "" if is_held and moves else found.cannot,
        is_held or found.readings[0].action != FOR_THE_GM,
    )


def _stage_choices(state: State, by: int | None, actor: Character) -> Iterator[Reading]:
    for each in offered_to(state, actor):
        understood = understand(state, by, actor.id, each.label)
        if not understood.refusal:
            yield Reading(each.label, each.label, understood.odds, understood.warnings)


def action_in_words(state: State, action: Action) -> str:
    if action.passed:
        return "Pass"
    if action.choice or action.move is None:
        return action.choice or "Something for the GM to judge"
    move, actor = action.move, state.characters.get(action.character)
    # Plain words need the move's gear and targets, which may be gone, or unknown to this viewer.
    with suppress(Refusal):
        if actor and (move.fallback is None or move.fallback in state.characters):
            require_possible(state, actor, aimed(state, actor, move))
            return in_plain_words(state, actor, move)
    return capitalised(tell_move(state, move))


def _quoted(words: str, marks: Sequence[tuple[int, int]]) -> str:
    quoted, done = "", 0
    for start, end in sorted(marks):
        if quoted and words[done:start].strip():
            quoted += " … "
        elif quoted:
            quoted += words[done:start]
        quoted += words[max(start, done) : end]
        done = max(done, end)
    return " ".join(quoted.split())
