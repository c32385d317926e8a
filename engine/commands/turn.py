"""Declaring actions, and moving a turn from open to published."""

from msgspec import Struct

from engine import dice
from engine.audience import EVERYONE, Audience, shared
from engine.commands.command import controlled, require_running
from engine.events import Fact
from engine.events.turn import ActionDeclared, ActionWithdrawn, TurnClosed, TurnOpened, TurnPublished
from engine.refusal import Forbidden, OutOfTurn, Refusal
from engine.state import Action, Digest, State
from engine.turn import Seeds


class DeclareAction(Struct, frozen=True):
    """`text` is read now and never stored: the log names it by `prose`."""

    by: int | None
    character: int
    text: str
    prose: Digest | None = None
    post: int | None = None
    audience: Audience = EVERYONE

    def decide(self, state: State) -> list[Fact]:
        require_running(state)
        character = controlled(state, self.by, self.character)
        audience = shared(self.audience, character.audience)
        passed = self.text.strip(" .!\n").casefold() == "pass"
        action = Action(character.id, None if passed else self.prose, passed, self.post, self.by, audience)
        late = state.turn.phase != "open"
        facts = [Fact(ActionDeclared(action, late), audience)]
        if audience != character.audience:
            facts.insert(0, Fact(ActionDeclared(action.sealed(), late), character.audience))
        return facts


class WithdrawAction(Struct, frozen=True):
    by: int | None
    character: int

    def decide(self, state: State) -> list[Fact]:
        character = controlled(state, self.by, self.character)
        late = character.id in state.late_actions
        if not late and character.id not in state.actions:
            raise Refusal(f"{character.name} has no action to withdraw.")
        if not late and state.turn.phase != "open":
            raise OutOfTurn(f"Turn {state.turn.number} has closed, so {character.name}'s action stays in it.")
        return [Fact(ActionWithdrawn(character.id, late), character.audience)]


class OpenTurn(Struct, frozen=True):
    number: int
    seeds: Seeds

    def decide(self, state: State) -> list[Fact]:
        if state.turn.phase != "published":
            raise OutOfTurn(f"Turn {state.turn.number} has not been published yet.")
        public, secret = dice.commitment(self.seeds.public), dice.commitment(self.seeds.secret)
        return [Fact(TurnOpened(self.number, public, secret, dice.SCHEME), EVERYONE)]


class CloseTurn(Struct, frozen=True):
    """A closed turn never reopens, so seeing its dice gives no way to change an action."""

    by: int | None

    def decide(self, state: State) -> list[Fact]:
        require_running(state)
        return [Fact(TurnClosed(self.by), EVERYONE)] if state.turn.phase == "open" else []


class PublishTurn(Struct, frozen=True):
    by: int | None
    seeds: Seeds

    def decide(self, state: State) -> list[Fact]:
        if state.turn.phase != "closed":
            raise OutOfTurn(f"Turn {state.turn.number} is not waiting to be published.")
        return [Fact(TurnPublished(state.turn.number, self.by, self.seeds.public.hex()), EVERYONE)]


def may_post_turn(state: State, member: int | None) -> bool:
    return state.is_gm(member) or (bool(state.options["open_turns"]) and state.has_joined(member))


def require_turn_poster(state: State, member: int | None) -> None:
    if not may_post_turn(state, member):
        who = "its members" if state.options["open_turns"] else "the GM"
        raise Forbidden(f"Only {who} may post the turn in this campaign.")
