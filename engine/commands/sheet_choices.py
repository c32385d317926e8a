"""A pick that the rules leave to the player between turns, such as a reward or what to equip."""

from msgspec import Struct
from msgspec.structs import replace

from engine.commands.adjust import free_to_change
from engine.events import Cause, Fact
from engine.events.ruling import Skipped
from engine.names import pick_named, pick_word
from engine.refusal import Refusal
from engine.ruleset.lookup import new_turn, ruleset_named
from engine.world.state import State


class ChooseOnSheet(Struct, frozen=True):
    """Takes an option of one of the ruleset's `sheet_choices`. All of it happens or none."""

    by: int | None
    character: int
    choice: str
    option: str

    def decide(self, state: State) -> list[Fact]:
        character, turn = free_to_change(state, self.by, self.character), new_turn(state)
        ruleset = ruleset_named(state.ruleset)
        offered = {each.name: each for each in ruleset.sheet_choices(state, character)}
        choice = pick_named(self.choice, offered.values(), "open choice called")
        turn.begin(Cause("action", character.id), character.audience)
        option = pick_word(self.option, choice.options, "option")
        ruleset.choose(turn, character, choice.name, option)
        for fact in turn.facts:
            if isinstance(fact.event, Skipped):
                raise Refusal(fact.event.reason)
        return [replace(each, cause=turn.cause) for each in turn.facts]
