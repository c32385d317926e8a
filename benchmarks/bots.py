"""Six seeded players and their GM, who play Skirmish through the real write path."""

from contextlib import suppress
from importlib.resources import files
from itertools import cycle
from random import Random

from accounts.models import User
from benchmarks.prose import sentences
from engine.events.forum import MAIN_TEXT
from engine.reading.composer import read_action
from engine.refusal import Refusal
from engine.world.character import Character
from engine.world.state import State
from engine.world.thread import OOC
from games.composing.new_post import NewPost
from games.models import Campaign
from games.reads.reader import whole_state_of
from games.reads.seating.line import WantedCharacter
from games.store.roster import Roster
from games.writes import adjustments, campaigns, characters, desk, npcs, posts, resolving, seats, threads

OUTPOST = (files("benchmarks") / "outpost.toml").read_text()
GRID = 'grid = { width = 16, height = 12, walls = ["F3:F5", "K8:K10"], difficult = ["H6:I7"], entry = "C6" }'
OUTPOST_WITH_A_MAP = OUTPOST.replace('kind = "hub"\n', f'kind = "hub"\n{GRID}\n')
THREADS = ("The radio room", "Rules questions", "Behind the stores")
CHANCE_TO_POST = 2 / 3
TURNS_TO_A_NEW_NPC = 5
MANNERS = ("", "", " semi 3", " auto", " head")


class Table:
    """The bots' choices follow from the title and turn. The dice are the server's, so no two plays agree."""

    def __init__(self, campaign_id: int) -> None:
        self.id = campaign_id
        members = Roster.of(campaign_id).members.values()
        self.users = {each.number: User.objects.get(pk=each.user_id or 0) for each in members}
        self.gm, *self.players = self.users.values()
        self.choices = Random(0)

    @classmethod
    def start(cls, title: str, adventure: str = OUTPOST) -> "Table":
        """The adventure's characters are dealt round the players."""
        gm, *players = (User.objects.create_user(f"{name}-{title}") for name in ("gm", *"abcdef"))
        campaign = campaigns.start_from_scenario(gm, adventure.encode(), title, {"seats_each": 0})
        for player, each in zip(cycle(players), whole_state_of(campaign).party()):
            seats.ask_for_seat(player, campaign.pk, WantedCharacter(each.name, {}, claims=each.id))
        return cls(campaign.pk)

    @classmethod
    def start_with_everything(cls, title: str) -> "Table":
        """It has a battle map, and three more threads: a pinned one, a plain one and a private one."""
        table = cls.start(title, OUTPOST_WITH_A_MAP)
        pair = table.players[:2]
        kinds: list[dict[str, object]] = [
            {"in_character": True, "pinned": True},
            {},
            {"audience": [each.username for each in pair]},
        ]
        started = [
            threads.start_thread(table.gm, table.id, {"title": name, **kind})
            for name, kind in zip(THREADS, kinds, strict=True)
        ]
        for thread in (OOC, *started):
            for user in pair:
                posts.write_post(user, table.id, NewPost(sentences(table.choices), thread))
        return table

    @property
    def row(self) -> Campaign:
        return Campaign.objects.get(pk=self.id)

    def play_turn(self) -> None:
        self.post_actions()
        self.publish()

    def play_turns(self, count: int) -> None:
        for _ in range(count):
            self.play_turn()

    def post_actions(self) -> None:
        for user, text in self.next_posts():
            posts.write_post(user, self.id, NewPost(text))

    def next_posts(self) -> list[tuple[User, str]]:
        """Each has prose, a roll and an action. One in three has a secret too."""
        self._relieve_an_npc()
        state = self._revived()
        self.choices.seed(f"{state.title}:{state.turn.number}")
        writers = [each for each in state.party() if self.choices.random() < CHANCE_TO_POST]
        return [(self.users[each.member or 0], self._text(state, each)) for each in writers]

    def narration(self) -> str:
        secret = f"[private={self.players[-1].username}]{sentences(self.choices, 80)}[/private]"
        return f"{sentences(self.choices)}\n\n{secret}"

    def publish(self) -> None:
        """Does the worker's part too."""
        row = self.row
        desk.resolve_turn(self.gm, self.id, row.turn, publish=True, narration={MAIN_TEXT: self.narration()})
        resolving.work_on_turn(self.id, row.turn_seq)
        assert self.row.turn == row.turn + 1, f"Turn {row.turn} of {row.title} was not published."

    def _relieve_an_npc(self) -> None:
        """The one who has served longest retires, and a copy takes its place."""
        state = whole_state_of(self.row)
        serving = [each for each in state.cast() if each.is_npc]
        if len(state.characters) - len(state.cast()) < state.turn.number // TURNS_TO_A_NEW_NPC:
            npcs.clone_npc(self.gm, self.id, serving[0].id)
            characters.retire_character(self.gm, self.id, serving[0].id)

    def _revived(self) -> State:
        state = whole_state_of(self.row)
        fallen = [each for each in state.cast() if each.stopped_by]
        if not fallen:
            return state
        effects = [f"{c.name} is not {name}" for c in fallen for name, it in c.conditions.items() if it.final]
        effects += [f"{c.name} {name} = {it.maximum}" for c in fallen for name, it in c.meters.items()]
        adjustments.adjust(self.gm, self.id, effects, "A second wind.")
        return whole_state_of(self.row)

    def _text(self, state: State, character: Character) -> str:
        choices = self.choices
        friend = choices.choice([each for each in state.party() if each.id != character.id])
        aside = sentences(choices, 80)
        secret = f" [private={friend.name}]{aside}[/private]" if choices.random() < 1 / 3 else ""
        action = self._action(state, character)
        return f"{sentences(choices)} [[3d6+1]]{secret}\n\n[action]{action}[/action]"

    def _action(self, state: State, character: Character) -> str:
        target = self.choices.choice([c for c in state.cast() if c.is_npc and c.room == character.room]).name
        shot = f"shoot {target}{self.choices.choice(MANNERS)}"
        first = self.choices.choices([shot, "overwatch", "hunker", "wave a lantern"], [7, 1, 1, 1])[0]
        if state.screen.grids and self.choices.random() < 1 / 5:
            first = f"move to {self.choices.choice('CDEGH')}{self.choices.randint(4, 8)}"
        for action in (first, "reload", f"shoot {target}", "hunker"):
            with suppress(Refusal):
                read_action(state, character.member, character.id, action)
                return action
        return "pass"
