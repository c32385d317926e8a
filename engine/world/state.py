"""A campaign at one moment. It holds only the present: never lists of posts, rolls or turns."""

from typing import Literal

from msgspec import Struct, structs

from engine.refusal import Refusal
from engine.world.action import Action, Question
from engine.world.audience import Viewer
from engine.world.character import Character
from engine.world.grid import Chart
from engine.world.listing import Listing
from engine.world.member import Member
from engine.world.own_rules import OwnRules
from engine.world.room import Door, Room
from engine.world.scene import MAIN_SCENE, Scene
from engine.world.screen import Screen
from engine.world.seat import Seat
from engine.world.stash import Stash
from engine.world.thing import Sighting, Thing
from engine.world.thread import Thread
from engine.world.timer import Timer
from engine.world.value import OptionValue, Value, value_key
from engine.world.wording import Wording

Phase = Literal["open", "closed", "published"]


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
    # By post. In free play, those that came while the character's last action still waited for the GM.
    queued_actions: dict[int, Action] = {}
    actions_last_turn: int = 0
    ledger_opened: bool = False
    battle_map: str | None = None
    listing: Listing = Listing()
    # Characters and every other thing in the game share one run of ids.
    last_id: int = 0
    scenes: dict[int, Scene] = {}
    rooms: dict[int, Room] = {}
    doors: dict[int, Door] = {}
    timers: dict[int, Timer] = {}
    values: dict[str, Value] = {}
    questions: dict[int, Question] = {}
    seats: dict[int, Seat] = {}
    stash: Stash = Stash()
    screen: Screen = Screen()
    own: OwnRules = OwnRules()
    wording: Wording | None = None
    # The highest turn that a retcon has undone.
    furthest_undone: int = 0
    # Once the veil is lifted, the GMs whose secrets every reader sees.
    unveiled: tuple[int, ...] | None = None
    # While groups are kept apart, each thing as those who no longer follow it last saw it. Oldest first.
    last_seen: dict[int, tuple[Sighting, ...]] = {}
    # Those that a GM has started or changed. `engine.world.thread_access` adds the rest.
    threads: dict[str, Thread] = {}
    # The grids that players are on, as they know them.
    charts: dict[str, Chart] = {}

    def viewer(self, member: int | None) -> Viewer:
        return Viewer(member, self.is_gm(member))

    def reader(self, member: int | None) -> Viewer:
        """As `viewer`, with the member's threads and the secrets that their characters already had."""
        played = (key for key, each in self.characters.items() if each.member == member)
        characters = () if member is None else tuple(played)
        threads = tuple(e.number for e in self.threads.values() if e.number and self.admits(e, member))
        return Viewer(member, self.is_gm(member), characters=characters, threads=threads)

    def admits(self, thread: Thread, member: int | None) -> bool:
        """Whether the member may open the thread. Whoever leaves the campaign loses its narrow threads."""
        if thread.audience is None or self.is_gm(member):
            return True
        return self.has_joined(member) and (thread.members_only or member in thread.audience)

    def is_gm(self, member: int | None) -> bool:
        return member in self.members and self.members[member].role == "gm"

    def gms(self) -> list[int]:
        return [member for member in self.members if self.is_gm(member)]

    def non_gms(self) -> list[int]:
        """Every other member, whether or not they have joined."""
        return [member for member in self.members if not self.is_gm(member)]

    @property
    def is_running(self) -> bool:
        return self.options.get("status") not in ("finished", "archived")

    @property
    def keeps_groups_apart(self) -> bool:
        return bool(self.options.get("group_posts"))

    @property
    def is_apart(self) -> bool:
        """Whether the party is split into groups that learn nothing of each other's scenes."""
        return self.keeps_groups_apart and len({each.scene for each in self.party()}) > 1

    def seat(self, character: int) -> Seat:
        return self.seats.get(character) or Seat()

    def has_joined(self, member: int | None) -> bool:
        return member in self.members and self.members[member].role != "guest"

    def cast(self) -> list[Character]:
        return [character for character in self.characters.values() if not character.retired]

    def billed(self) -> list[Character]:
        """Returns every character but the retired NPCs, of whom years of play leave too many to list."""
        everyone = self.characters.values()
        return [each for each in everyone if not each.retired or each.member is not None or each.unclaimed]

    def played_by(self, member: int | None) -> list[Character]:
        return [each for each in self.cast() if member is not None and each.member == member]

    def party(self) -> list[Character]:
        everyone = self.characters.values()
        return [each for each in everyone if (each.member is not None or each.unclaimed) and not each.retired]

    def missing(self) -> list[Character]:
        """The players' characters that the turn still waits for."""
        return [
            each
            for each in self.party()
            if (each.id not in self.actions or each.id in self.questions)
            and not (self.is_free_to_claim(each) or each.stopped_by or self.in_free_play(each))
            and not self.seat(each.id).away_until
        ]

    def is_free_to_claim(self, character: Character) -> bool:
        seat = self.seat(character.id)
        return character.unclaimed and not (seat.kept or seat.steered)

    def in_free_play(self, character: Character) -> bool:
        return character.scene in self.scenes and self.scenes[character.scene].free_play

    def is_late(self, character: int) -> bool:
        """Whether an action posted now would wait for the next turn. The GM's NPCs are never late."""
        if self.turn.phase == "open" or character in self.questions or self.characters[character].is_npc:
            return False
        return not self.in_free_play(self.characters[character])

    def waiting_action(self, character: int) -> Action | None:
        """The action that is next to be resolved. In free play, that is the latest."""
        if character in self.late_actions and self.in_free_play(self.characters[character]):
            return self.late_actions[character]
        return self.actions.get(character)

    def queued_by(self, character: int) -> list[Action]:
        return [each for each in self.queued_actions.values() if each.character == character]

    def character(self, key: int) -> Character:
        if key not in self.characters or self.characters[key].retired:
            raise Refusal("There is no such character in this campaign.")
        return self.characters[key]

    def all_scenes(self) -> list[Scene]:
        return list({MAIN_SCENE.id: MAIN_SCENE, **self.scenes}.values())

    def scene(self, key: int) -> Scene:
        if key not in self.scenes and key != MAIN_SCENE.id:
            raise Refusal("There is no such scene in this campaign.")
        return self.scenes.get(key, MAIN_SCENE)

    def room(self, key: int) -> Room:
        if key not in self.rooms:
            raise Refusal("There is no such room on the map.")
        return self.rooms[key]

    def true_names(self) -> dict[int, str]:
        """Returns the true names of the rooms that still go by a plain one. Only the GM's state has them."""
        return {key: each.true_name for key, each in self.screen.room_secrets.items() if each.true_name}

    def room_names(self) -> dict[int, str]:
        """Returns each room's true name where this state has one, and otherwise its plain name."""
        return {key: each.name for key, each in self.rooms.items()} | self.true_names()

    def all_room_names(self) -> list[tuple[int, str]]:
        """Returns the plain names and then the true names, each with its room's id."""
        return [*((key, each.name) for key, each in self.rooms.items()), *self.true_names().items()]

    def ids(self) -> set[int]:
        return {*self.characters, *self.scenes, *self.rooms, *self.doors, *self.timers}

    def thing(self, key: int) -> Thing | None:
        return (
            self.characters.get(key)
            or self.scenes.get(key)
            or self.rooms.get(key)
            or self.doors.get(key)
            or self.timers.get(key)
        )

    def recall(self, entity: int, name: str) -> OptionValue | None:
        """A value that a ruleset kept with `Turn.remember`."""
        kept = self.values.get(value_key(entity, name))
        return kept.value if kept else None

    def values_of(self, entity: int) -> dict[str, Value]:
        """Returns all that was kept on one thing with `Turn.remember`, by name."""
        prefix = value_key(entity, "")
        return {key.removeprefix(prefix): each for key, each in self.values.items() if key.startswith(prefix)}

    def recounted(self) -> "State":
        """Resets `last_id` to the highest id in this state, so that it gives no hidden thing away."""
        return structs.replace(self, last_id=max(self.ids(), default=0))

    def without_actions(self) -> "State":
        """Returns the state with no action waiting, and no question about one."""
        return structs.replace(self, actions={}, late_actions={}, queued_actions={}, questions={})

    def with_member(self, member: Member) -> "State":
        return structs.replace(self, members={**self.members, member.id: member})

    def with_character(self, character: Character) -> "State":
        return structs.replace(
            self,
            characters={**self.characters, character.id: character},
            last_id=max(self.last_id, character.id),
        )


def changes_game(before: State, after: State) -> bool:
    """Whether a draft made from `before` is overtaken by `after`.

    Late actions touch only the next turn. A new guest, a thread, the listing or the battle map touches none.
    """
    if after is before:
        return False
    guests = {key: each for key, each in after.members.items() if each.role == "guest"}
    return after != structs.replace(
        before,
        late_actions=after.late_actions,
        battle_map=after.battle_map,
        threads=after.threads,
        listing=after.listing,
        members=guests | before.members,
    )
