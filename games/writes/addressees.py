"""The names that a writer may use: members, and the characters and scenes that the writer knows of."""

from collections.abc import Iterable

from engine.names import did_you_mean, name_key
from engine.refusal import Refusal
from engine.state import Character, State
from engine.viewer_filter import seen_by
from games.store.roster import Roster


class Addressees:
    def __init__(self, state: State, roster: Roster, writer: int | None) -> None:
        self._state = seen_by(state.viewer(writer), state)
        self.characters = self._state.characters
        playing = {name_key(each.name) for each in self._state.cast()}
        known = [c for c in self.characters.values() if not c.retired or name_key(c.name) not in playing]
        named: list[tuple[str, int | None]] = [(each.name, each.number) for each in roster.members.values()]
        named += [(each.name, each.member) for each in known]
        self.names = [name for name, _ in named]
        self._members: dict[str, set[int | None]] = {}
        for name, member in named:
            self._members.setdefault(name_key(name), set()).add(member)

    def mentioned(self, name: str) -> int | None:
        members = self._members.get(name_key(name), set())
        return next(iter(members)) if len(members) == 1 else None

    def members(self, names: Iterable[str]) -> list[int | None]:
        """An NPC's name gives None: what is whispered to one reaches only the GM."""
        return [member for name in names for member in self._members_called(name)]

    def listeners(self, names: Iterable[str]) -> list[Character]:
        """The characters who would hear it, for the ruleset to say whether they could."""
        names = list(names)
        keys, members = set(map(name_key, names)), set(self.members(names)) - {None}
        named = [each for each in self._state.cast() if name_key(each.name) in keys]
        members -= {each.member for each in named}
        return named + [each for each in self._state.party() if each.member in members]

    def _members_called(self, name: str) -> set[int | None]:
        key = name_key(name)
        if members := self._members.get(key):
            if len(members) > 1:
                raise Refusal(
                    f"“{name}” is both a member and someone else's character. "
                    "Use that member's character, or that character's player."
                )
            return members
        for scene in self._state.all_scenes():
            if name_key(scene.name) == key:
                return {each.member for each in self._state.party() if each.scene == scene.id}
        if key in ("gm", "dm"):
            return {None}
        hint = did_you_mean(name, self.names)
        raise Refusal(f"Nobody in this campaign is called “{name[:80]}”, so it was not sent.{hint}")
