"""The names that a writer may use: members, and the characters and scenes that the writer knows of."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from engine.effects.bonuses import named_bonuses
from engine.names import MAX_NAME, did_you_mean, name_key
from engine.refusal import Refusal
from engine.world.audience import Audience, Viewer, is_chosen, members_in, only, shared
from engine.world.character import Character
from engine.world.state import State
from engine.world.thread_access import narrowed
from engine.world.viewer_filter import seen_by
from games.markup.writing_systems import UNSPACED, folded
from games.store.roster import Roster

_NAME_MAY_END = re.compile(f"(?<=[{UNSPACED}])|(?=[{UNSPACED}])")


class Mentioned(NamedTuple):
    member: int | None = None
    # How much of the mention is the name, if it runs on into other words. Otherwise 0.
    length: int = 0


class Addressees:
    def __init__(self, state: State, roster: Roster, writer: int | None) -> None:
        self._state = seen_by(state.viewer(writer), state)
        self._roster = roster
        self.characters = self._state.characters

    def numbers_of(self, character: Character, text: str) -> dict[str, int]:
        """What a roll in this text can read after an @: the sheet's numbers, and any move's bonus."""
        return character.numbers | named_bonuses(self._state, character, re.findall(r"@(\w+)", text))

    @cached_property
    def names(self) -> list[str]:
        """The names to suggest in the composer."""
        members = self._roster.members.values()
        return [each.name for each in members] + [each.name for each in self._state.billed()]

    @cached_property
    def _namesakes(self) -> dict[str, list[Character]]:
        found: dict[str, list[Character]] = defaultdict(list)
        for each in self._state.billed():
            found[name_key(each.name)].append(each)
        return found

    @cached_property
    def _of_retired_npcs(self) -> set[str]:
        everyone = self.characters.values()
        names = {
            each.name for each in everyone if each.retired and each.member is None and not each.unclaimed
        }
        return set(map(name_key, names))

    @cached_property
    def _groups(self) -> dict[str, list[tuple[int, ...]]]:
        """Whom each name means that is not a character's."""
        state = self._state
        found: dict[str, list[tuple[int, ...]]] = defaultdict(list, gm=[()], dm=[()])
        for member in self._roster.members.values():
            found[name_key(member.name)].append((member.number,))
        for scene in state.all_scenes() if state.scenes else ():
            present = (each for each in state.party() if each.scene == scene.id)
            found[name_key(scene.name)].append(only(mark for each in present for mark in each.confidants))
        return found

    def _meanings(self, name: str) -> list[tuple[int, ...]]:
        """Each audience that a name could mean. Two that come to the same readers are one."""
        key = name_key(name)
        namesakes = self._namesakes.get(key, [])
        playing = [each for each in namesakes if not each.retired]
        groups = [*self._groups.get(key, []), *(each.confidants for each in playing or namesakes)]
        if not playing and key in self._of_retired_npcs:
            groups.append(())
        if not groups and (renamed := self._roster.formerly_called(name)):
            groups.append((renamed,))
        meanings: dict[tuple[int, ...], tuple[int, ...]] = {}
        for group in groups:
            readers = members_in(group) or group
            meanings[readers] = only([*meanings.get(readers, ()), *group])
        # A GM who goes by "gm" is no second meaning of it.
        if len(meanings) > 1 and all(self._state.is_gm(member) for each in meanings for member in each):
            meanings.pop((), None)
        return list(meanings.values())

    def require_private(self, audience: Audience) -> None:
        """Refuses a secret among past and present GMs alone, which a lifted veil would show to everyone."""
        state = self._state
        if (
            audience
            and is_chosen(audience)
            and Viewer(unveiled=state.unveiled).sees(audience)
            and not all(map(state.is_gm, audience))
        ):
            raise Refusal(
                "The veil is lifted, and all who would share this are or were GMs, "
                "so everyone could read it. It was not sent."
            )

    def within(self, around: Audience, named: Audience) -> Audience:
        """Returns the readers of a private part: those `named` who also read what is `around` it."""
        return narrowed(self._state, around, named)

    def is_gm(self, member: int | None) -> bool:
        return self._state.is_gm(member)

    def knows(self, name: str) -> bool:
        return bool(self._meanings(name))

    @cached_property
    def _by_plain_spelling(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = defaultdict(list)
        for name in self.names:
            found[folded(name_key(name)).replace(" ", "")].append(name)
        return found

    def mentioned(self, typed: str) -> Mentioned:
        """A name may lack its accents and spaces. In @美咲さん it is the longest start that anyone has."""
        ends = (each.start() for each in _NAME_MAY_END.finditer(typed[:MAX_NAME]))
        for length in (0, *sorted((end for end in ends if 0 < end < len(typed)), reverse=True)):
            name = typed[:length] or typed
            spellings = self._by_plain_spelling.get(folded(name_key(name)).replace(" ", ""), [])
            if meanings := self._meanings(name) or [e for each in spellings for e in self._meanings(each)]:
                members = {member for each in meanings for member in members_in(each)}
                return Mentioned(members.pop(), length) if len(members) == 1 else Mentioned()
        return Mentioned()

    def audience(self, names: Iterable[str]) -> tuple[int, ...]:
        """Returns the readers whom the names mean. An NPC's name adds none, so only the GM reads it."""
        return only(mark for name in names for mark in self._audience_called(name))

    def left_out(self, names: Iterable[str], audience: Audience) -> list[str]:
        """The names that mean some reader, and none who is in the audience."""
        meant = {name: only(e for e in self._audience_called(name) if not self.is_gm(e)) for name in names}
        return [name for name, readers in meant.items() if readers and not shared(readers, audience)]

    def listeners(self, names: Iterable[str]) -> list[Character]:
        """The characters who would hear it, for the ruleset to say whether they could."""
        names = [name for name in names if self.knows(name)]
        keys, members = set(map(name_key, names)), set(members_in(self.audience(names)))
        named = [each for each in self._state.cast() if name_key(each.name) in keys]
        members -= set(only(each.member for each in named))
        return named + [each for each in self._state.party() if each.member in members]

    def _audience_called(self, name: str) -> tuple[int, ...]:
        meanings = self._meanings(name)
        if not meanings:
            hint = did_you_mean(name, self.names)
            raise Refusal(f"Nobody in this campaign is called “{name[:80]}”, so it was not sent.{hint}")
        if len(meanings) > 1:
            raise Refusal(
                f"More than one reader answers to “{name}”. Use another name: the member's, or their "
                "character's. For the GM alone, write [private] with no name."
            )
        return meanings[0]
