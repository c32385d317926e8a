"""The GM accepting a reading of someone's words as their move, and taking that back."""

from msgspec import Struct
from msgspec.structs import replace

from engine.events import Fact
from engine.events.turn import ActionDeclared, ActionWithdrawn
from engine.moves.everywhere import Pass
from engine.reading.choices import read_chosen
from engine.reading.composer import read_action
from engine.refusal import OutOfTurn, Refusal
from engine.world.action import Action
from engine.world.audience import EVERYONE, GM_ONLY, Audience, Viewer, shared
from engine.world.character import Character
from engine.world.permissions import require_gm, require_running
from engine.world.prose import Digest
from engine.world.state import State
from engine.world.viewer_filter import seen_by


def before_anyone_acts(state: State) -> State:
    """The turn as it stood for its writers. Declaring an action and closing the turn leave this as it is."""
    turn = replace(state.turn, phase="open")
    return replace(state.without_actions(), turn=turn, seats={})


def as_its_player(state: State, gm: int | None, character: Character) -> tuple[State, int | None]:
    """The state and the member with which to read a character's words, so that they know no GM's secret."""
    if character.unclaimed:
        return seen_by(Viewer(characters=(character.id,)), state), gm
    return state, gm if character.is_npc else character.member


class AcceptReading(Struct, frozen=True):
    """Gives a waiting action of free text the move `text`. Its words, readers and place stay as they are."""

    by: int | None
    character: int
    text: str

    def decide(self, state: State) -> list[Fact]:
        character = _character(state, self.by, self.character)
        action = state.waiting_action(character.id)
        if action is None or not action.is_free_text:
            raise OutOfTurn(f"{character.name} has no free text that waits.")
        if not self.text.strip():
            raise Refusal(f"{character.name}'s action is free text already.")
        if not (character.is_npc or action.entered):
            action = replace(action, entered=True, accepted=True)
        return _declared(state, character, _with_move(state, self.by, character, action, self.text))


class AcceptPost(Struct, frozen=True):
    """Makes words of a post the action of a character who has none, even in a closed turn.

    `text` is their move, or nothing for free text.
    """

    by: int | None
    character: int
    text: str
    prose: Digest
    post: int
    audience: Audience

    def decide(self, state: State) -> list[Fact]:
        character = _character(state, self.by, self.character)
        if character.is_npc or character.id in state.actions or state.in_free_play(character):
            raise OutOfTurn(f"The turn does not wait for an action from {character.name}.")
        action = Action(
            character.id,
            self.prose,
            post=self.post,
            by=self.by,
            audience=shared(self.audience, character.audience),
            payer=character.member,
            entered=True,
            accepted=True,
        )
        if self.text.strip():
            action = _with_move(state, self.by, character, action, self.text)
        return _declared(state, character, action)


class UndoAccepting(Struct, frozen=True):
    """Makes an action free text again, or withdraws it if the GM took it `from_post`."""

    by: int | None
    character: int
    from_post: bool

    def decide(self, state: State) -> list[Fact]:
        character = _character(state, self.by, self.character)
        action = state.waiting_action(character.id)
        if action is None or not (action.entered or character.is_npc):
            raise OutOfTurn(f"{character.name} has no action that a GM accepted.")
        if self.from_post:
            return [Fact(ActionWithdrawn(character.id), EVERYONE)]
        entered = not character.is_npc and action.by != action.payer
        accepted = entered and action.accepted
        action = replace(action, move=None, choice="", passed=False, entered=entered, accepted=accepted)
        return _declared(state, character, action)


def _character(state: State, by: int | None, key: int) -> Character:
    require_gm(state, by, "accept a reading")
    require_running(state)
    return state.character(key)


def _with_move(state: State, gm: int | None, character: Character, action: Action, text: str) -> Action:
    known, member = as_its_player(before_anyone_acts(state), gm, character)
    move = read_action(known, member, character.id, text)
    view = seen_by(known.viewer(member), known)
    choice = read_chosen(view, view.characters[character.id], text)[1]
    if move is None and not choice:
        raise Refusal(f"“{text[:80]}” is not a move that {character.name} can make.")
    if move is None or move.name != Pass.name:
        return replace(action, move=move, choice=choice)
    if state.in_free_play(character):
        raise Refusal(f"{character.name} is in free play, where there is no turn to pass.")
    return replace(action, passed=True)


def _declared(state: State, character: Character, action: Action) -> list[Fact]:
    late = character.id in state.late_actions and state.in_free_play(character)
    if character.is_npc:
        return [Fact(ActionDeclared(action, late), GM_ONLY)]
    sealed = [] if action.audience is EVERYONE else [Fact(ActionDeclared(action.sealed(), late), EVERYONE)]
    return [*sealed, Fact(ActionDeclared(action, late), action.audience)]
