"""The names that a writer may use: members, and the characters and scenes that the writer knows of."""

from collections.abc import Iterable

from engine.audience import Audience, Viewer, only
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
        # Each name with all that it could mean. No members at all is the GM alone.
        self._meanings: dict[str, set[frozenset[int]]] = {key: {frozenset()} for key in ("gm", "dm")}
        for name, member in named:
            self._mean(name, [member])
        for scene in self._state.all_scenes() if self._state.scenes else ():
            self._mean(scene.name, [each.member for each in self._state.party() if each.scene == scene.id])

    def _mean(self, name: str, members: Iterable[int | None]) -> None:
        meanings = self._meanings.setdefault(name_key(name), set())
        meanings.add(frozenset(only(members)))
        # A GM who goes by "gm" is no second meaning of it.
        if len(meanings) > 1 and all(self._state.is_gm(member) for each in meanings for member in each):
            meanings.discard(frozenset())

    def require_private(self, audience: Audience) -> None:
        """A lifted veil shows all that is between those who were ever GMs, though some now only play."""
        state = self._state
        if (
            audience
            and Viewer(unveiled=state.unveiled).sees(audience)
            and not all(map(state.is_gm, audience))
        ):
            raise Refusal(
                "The veil is lifted, and all who would share this are or were GMs, "
                "so everyone could read it. It was not sent."
            )

    def knows(self, name: str) -> bool:
        return name_key(name) in self._meanings

    def mentioned(self, name: str) -> int | None:
        members = [member for each in self._meanings.get(name_key(name), ()) for member in each]
        return members[0] if len(members) == 1 else None

    def members(self, names: Iterable[str]) -> list[int]:
        """An NPC's name gives nobody: what is whispered to one reaches only the GM."""
        return [member for name in names for member in self._members_called(name)]

    def listeners(self, names: Iterable[str]) -> list[Character]:
        """The characters who would hear it, for the ruleset to say whether they could."""
        names = [name for name in names if self.knows(name)]
        keys, members = set(map(name_key, names)), set(self.members(names))
        named = [each for each in self._state.cast() if name_key(each.name) in keys]
        members -= set(only(each.member for each in named))
        return named + [each for each in self._state.party() if each.member in members]

    def _members_called(self, name: str) -> frozenset[int]:
        meanings = self._meanings.get(name_key(name))
        if not meanings:
            hint = did_you_mean(name, self.names)
            raise Refusal(f"Nobody in this campaign is called “{name[:80]}”, so it was not sent.{hint}")
        if len(meanings) > 1:
            raise Refusal(
                f"More than one reader answers to “{name}”. Use another name: the member's, or their "
                "character's. For the GM alone, write [private] with no name."
            )
        return next(iter(meanings))
