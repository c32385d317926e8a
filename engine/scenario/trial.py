"""Tries a prepared stage against the party as it stands, many times over, and counts what happens."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from engine.commands.resolution import resolve
from engine.commands.staging import beginning
from engine.consequence import MoveTo, RevealCharacter
from engine.events import fold
from engine.mechanics import sight
from engine.mechanics.cues import stage_named
from engine.mechanics.grid.charts import set_grid
from engine.refusal import Refusal
from engine.ruleset.lookup import new_turn
from engine.scenario.playing import seeds_for
from engine.scenario.stand_ins import read_order, stand_in_actions
from engine.turn.work import STEP, TURN_BUDGET, TooMuchWork, Work, counting
from engine.world.character import Character
from engine.world.prepared import StageEntry
from engine.world.state import State, TurnMark

MAX_ROUNDS = 30
# Of all the runs together. A trial that reaches it reports those that it has made.
TRIAL_BUDGET = 15 * TURN_BUDGET
WON, LOST, UNDECIDED = "The foes go down", "The party goes down", f"Undecided after {MAX_ROUNDS} rounds"


class Toll(Struct):
    """One character's totals over every run. `lost` is by meter, and negative where more was gained."""

    name: str
    down: int = 0
    dead: int = 0
    lost: dict[str, int] = {}


class Findings(Struct):
    runs: int = 0
    outcomes: dict[str, int] = {}
    # By how many rounds it took, how many runs.
    rounds: dict[int, int] = {}
    # The runs that ended with any of the party down.
    costly: int = 0
    tolls: dict[int, Toll] = {}

    def rounds_within(self, share: float) -> int:
        """The fewest rounds in which this share of the runs was over."""
        lengths = sorted(Counter(self.rounds).elements())
        return lengths[min(int(share * len(lengths)), len(lengths) - 1)]


def is_played_by_choices(stage: StageEntry) -> bool:
    """Whether a party with no orders takes the stage's first choice. Where it may fight someone, it does."""
    return bool(stage.choices) and (stage.only_choices or not stage.characters)


class Trial:
    """Runs a stage on dice of its own. `orders` are by character, as `read_order` reads them."""

    def __init__(self, state: State, stage: str, orders: Mapping[int, str]) -> None:
        self._stage, self._orders = stage_named(state, stage), orders
        self._party = [each for each in state.party() if not each.is_down]
        if not self._party:
            raise Refusal("There is nobody in the party to try it against. Seat some characters first.")
        scenes = {key: replace(each, free_play=False) for key, each in state.scenes.items()}
        self._state = replace(state.without_actions(), scenes=scenes)
        self.findings = Findings(tolls={each.id: Toll(each.name) for each in self._party})
        self._work_done = 0
        opened, foes = self._open("")
        for actor in self._party:
            if order := orders.get(actor.id):
                read_order(
                    opened, opened.characters[actor.id], order, opened.characters[foes[0]] if foes else None
                )

    def run(self, seed: str) -> None:
        """One run has a turn's budget of work, for all of its rounds."""
        work = Work()
        try:
            with counting(work):
                self._play(seed, work)
        except TooMuchWork as refusal:
            raise Refusal(f"This stage is too large to try. {refusal}") from None
        self._work_done += work.done

    @property
    def has_work_left(self) -> bool:
        return self._work_done < TRIAL_BUDGET

    def _play(self, seed: str, work: Work) -> None:
        state, foes = self._open(seed)
        work.spend(STEP * len(state.characters))
        rounds, outcome = 0, self._outcome(state, foes)
        while outcome == UNDECIDED and rounds < MAX_ROUNDS:
            rounds += 1
            state = _moved_to_the_next_foe(state, foes)
            standing_in = stand_in_actions(state, self._orders, chooses=is_played_by_choices(self._stage))
            actions = {each.character: each for each in standing_in}
            state = replace(state, actions=actions, turn=TurnMark(state.turn.number + 1, "closed"))
            state = fold(state, resolve(state, seeds_for(seed, rounds), None, work=work))
            outcome = self._outcome(state, foes)
        self._count(state, outcome, rounds)

    def _open(self, seed: str) -> tuple[State, list[int]]:
        """Begins the stage with its NPCs revealed and no fog, and returns the state and their ids."""
        turn = new_turn(self._state, seeds_for(seed, 0), 0)
        beginning.begin(turn, self._stage)
        foes = [key for key in turn.state.characters if key > self._state.last_id]
        turn.impose(RevealCharacter(key) for key in foes)
        for room, grid in turn.state.screen.grids.items():
            set_grid(turn, room, replace(grid, fog=False))
            sight.refresh(turn)
        return turn.state, foes

    def _outcome(self, state: State, foes: list[int]) -> str:
        plot = state.screen.plot
        if all(state.characters[each.id].is_down for each in self._party):
            return LOST
        if foes and all(state.characters[key].is_down for key in foes):
            return WON
        if not state.is_running or (plot.is_chapter(self._stage) and plot.current != self._stage.key):
            return f"On to {plot.stages[plot.latest].name}"
        return UNDECIDED

    def _count(self, state: State, outcome: str, rounds: int) -> None:
        findings = self.findings
        findings.runs += 1
        findings.outcomes[outcome] = findings.outcomes.get(outcome, 0) + 1
        findings.rounds[rounds] = findings.rounds.get(rounds, 0) + 1
        findings.costly += any(state.characters[each.id].is_down for each in self._party)
        for before in self._party:
            after, toll = state.characters[before.id], findings.tolls[before.id]
            toll.down += after.is_down
            toll.dead += after.is_out
            for name in before.meters:
                toll.lost[name] = toll.lost.get(name, 0) + before.meters[name].value - _left(after, name)


def _left(character: Character, meter: str) -> int:
    return character.meters[meter].value if meter in character.meters else 0


def _moved_to_the_next_foe(state: State, foes: list[int]) -> State:
    """Moves the party straight to the next foe's room, if none is left in its own."""
    rooms = [state.characters[key].room for key in foes if not state.characters[key].is_down]
    standing = [each for each in state.party() if not each.is_down]
    if not rooms or rooms[0] is None or any(each.room in rooms for each in standing):
        return state
    turn = new_turn(state, seeds_for("", state.turn.number), 0)
    turn.impose(MoveTo(each.id, rooms[0]) for each in standing)
    return turn.state
