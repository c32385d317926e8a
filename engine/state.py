"""A campaign at one moment. It holds only the present: never lists of posts, rolls or turns."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct, structs

from engine.audience import Audience, Viewer

# The salted digest that names a piece of prose. The words themselves are stored outside the log.
Digest = str
OptionValue = bool | int | str
# A guest has posted in a public campaign without joining it.
Role = Literal["gm", "player", "guest"]
Phase = Literal["open", "closed", "published"]


class Member(Struct, frozen=True, omit_defaults=True):
    """Who a member is on this site is not the game's business, so there is no name here."""

    id: int
    role: Role
    karma: Fraction = Fraction(0)
    cheated: bool = False


class Character(Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    member: int | None = None
    audience: Audience = None
    stats: dict[str, int] = {}
    portrait: str | None = None
    retired: bool = False

    @property
    def is_npc(self) -> bool:
        return self.member is None


class Action(Struct, frozen=True, omit_defaults=True):
    character: int
    prose: Digest | None = None
    passed: bool = False
    post: int | None = None
    by: int | None = None
    audience: Audience = None

    def sealed(self) -> "Action":
        """What those outside the action's audience know of it: that there is one."""
        return Action(self.character)


class TurnMark(Struct, frozen=True, omit_defaults=True):
    """The turn in play, and the hashes that commit it to its two seeds."""

    number: int = 0
    phase: Phase = "published"
    public_commitment: str = ""
    secret_commitment: str = ""


class State(Struct, frozen=True, omit_defaults=True):
    title: str = ""
    ruleset: str = ""
    starter: int = 0
    options: dict[str, OptionValue] = {}
    members: dict[int, Member] = {}
    characters: dict[int, Character] = {}
    turn: TurnMark = TurnMark()
    # By character, in the order declared. Late actions came after the turn closed, and wait for the next.
    actions: dict[int, Action] = {}
    late_actions: dict[int, Action] = {}
    actions_last_turn: int = 0
    ledger_opened: bool = False
    battle_map: str | None = None
    # Characters and every other thing in the game share one run of ids.
    last_id: int = 0

    def viewer(self, member: int | None) -> Viewer:
        return Viewer(member, self.is_gm(member))

    def is_gm(self, member: int | None) -> bool:
        return member in self.members and self.members[member].role == "gm"

    def has_joined(self, member: int | None) -> bool:
        return member in self.members and self.members[member].role != "guest"

    def cast(self) -> list[Character]:
        return [character for character in self.characters.values() if not character.retired]

    def played_by(self, member: int | None) -> list[Character]:
        return [each for each in self.cast() if not each.is_npc and each.member == member]

    def missing(self) -> list[Character]:
        """The players' characters that the turn still waits for."""
        return [each for each in self.cast() if not each.is_npc and each.id not in self.actions]

    def with_member(self, member: Member) -> "State":
        return structs.replace(self, members={**self.members, member.id: member})

    def with_character(self, character: Character) -> "State":
        return structs.replace(
            self,
            characters={**self.characters, character.id: character},
            last_id=max(self.last_id, character.id),
        )


def changes_game(before: State, after: State) -> bool:
    """Whether a draft made from `before` is overtaken by `after`. Late actions touch only the next turn."""
    return after is not before and after != structs.replace(before, late_actions=after.late_actions)
