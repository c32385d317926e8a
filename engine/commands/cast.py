"""Adding characters, and retiring them."""

import re
from collections.abc import Mapping

from msgspec import Struct

from engine.audience import EVERYONE, GM_ONLY
from engine.commands.command import controlled, require_gm, require_running
from engine.events import Fact
from engine.events.campaign import CharacterAdded, CharacterRetired, PortraitSet
from engine.names import name_key, tidy_name
from engine.refusal import Forbidden, OutOfTurn, Refusal
from engine.state import Character, State

MAX_STATS = 100
MAX_FIGURE = 1_000_000_000
MAX_CHARACTERS_EACH = 20


class AddCharacter(Struct, frozen=True):
    by: int
    name: str
    stats: Mapping[str, int] = {}
    npc: bool = False
    hidden: bool = False

    def decide(self, state: State) -> list[Fact]:
        require_running(state)
        if self.npc or self.hidden:
            require_gm(state, self.by, "add an NPC")
        elif not state.has_joined(self.by):
            raise Forbidden("Join the campaign first.")
        elif len(state.played_by(self.by)) >= MAX_CHARACTERS_EACH:
            raise Refusal(f"A member may play {MAX_CHARACTERS_EACH} characters at once. Retire one first.")
        name = tidy_name(self.name)
        viewer = state.viewer(self.by)
        if any(name_key(each.name) == name_key(name) and viewer.sees(each.audience) for each in state.cast()):
            raise Refusal(f"There is already a character called {name}. Choose another name.")
        audience = GM_ONLY if self.hidden else EVERYONE
        player = None if self.npc or self.hidden else self.by
        character = Character(state.last_id + 1, name, player, audience, _read_stats(self.stats))
        return [Fact(CharacterAdded(character), audience)]


class RetireCharacter(Struct, frozen=True):
    by: int | None
    character: int

    def decide(self, state: State) -> list[Fact]:
        character = controlled(state, self.by, self.character)
        # Retiring drops the action, which would be a way out of dice already seen in the draft.
        if state.turn.phase == "closed" and character.id in state.actions and not state.is_gm(self.by):
            raise OutOfTurn(f"{character.name}'s action is being resolved. Retire after the turn is out.")
        return [Fact(CharacterRetired(character.id), character.audience)]


class SetPortrait(Struct, frozen=True):
    by: int | None
    character: int
    picture: str | None

    def decide(self, state: State) -> list[Fact]:
        character = controlled(state, self.by, self.character)
        return [Fact(PortraitSet(character.id, self.picture), character.audience)]


def _read_stats(given: Mapping[str, int]) -> dict[str, int]:
    if len(given) > MAX_STATS:
        raise Refusal(f"A sheet may have {MAX_STATS} stats.")
    stats = {}
    for typed, value in given.items():
        name = name_key(tidy_name(typed, "stat's name", 40)).replace(" ", "_")
        if not re.fullmatch(r"[^\W\d]\w*", name):
            raise Refusal(f"“{typed}” cannot name a stat. Use letters and digits, starting with a letter.")
        if name in stats:
            raise Refusal(f"The stat {name} is given twice.")
        if abs(value) > MAX_FIGURE:
            raise Refusal(f"The stat {name} is too large: the limit is {MAX_FIGURE:,}.")
        stats[name] = value
    return stats
