"""Plays a scenario's turns in the engine alone."""

from collections import deque
from collections.abc import Iterator
from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from engine.commands.adjust import Adjust
from engine.commands.campaign import MAX_TITLE, Join, SetKarma, StartCampaign, check_first_turn
from engine.commands.cast import ClaimCharacter
from engine.commands.command import Command
from engine.commands.resolution import resolve
from engine.commands.staging.vetting import everything_staged
from engine.commands.turn import CloseTurn, OpenTurn, PublishTurn, ResolveNow, WithdrawAction
from engine.dice.faces import Address, Faces, ScriptedFaces
from engine.effects.harm import TEMPORARY
from engine.events import Cause, Fact
from engine.events.ruling import Narrated, Skipped
from engine.events.turn import ActionDeclared, Rolled
from engine.names import name_key, tidy_name
from engine.reading.error_paths import at
from engine.reading.expectations import Aftermath, Expectation, check_now, read_expectation
from engine.reading.whole_names import character_named, names_in
from engine.refusal import Refusal
from engine.ruleset.lookup import ruleset_named
from engine.scenario.format import Scenario, TurnEntry
from engine.scenario.script import MAX_TURNS, Script, read_script, read_script_now
from engine.scenario.setting_up import set_up
from engine.scenario.stand_ins import stand_in_actions
from engine.turn import TURN_ORDER
from engine.turn.recording import Recorder
from engine.turn.rulings import Ruling, action_key
from engine.turn.seeds import Seeds
from engine.world.audience import EVERYONE, GM_ONLY
from engine.world.limits import at_most
from engine.world.pack import pack_of
from engine.world.shapes import shape_of
from engine.world.state import State

MAX_TURNS_UNSCRIPTED = 200


class Checked(Struct, frozen=True):
    text: str
    held: bool
    found: str


class PlayedTurn(Struct, frozen=True):
    """One turn as played. `entry` counts the file's [[turns]] from 1, and its last repeat has the checks."""

    entry: int
    number: int
    before: State
    facts: list[Fact]
    checked: list[Checked]


class _ScriptedDice:
    """The seeds' dice, after any faces that the file gives. Rolls for the order of play take none."""

    def __init__(self, seeds: Seeds, faces: dict[int, list[int]]) -> None:
        self._seeds = seeds
        self._faces = {f"character:{key}": deque(each) for key, each in faces.items()}

    def faces(self, address: Address, *, secret: bool) -> Faces:
        seeded = self._seeds.faces(address, secret=secret)
        if address.actor not in self._faces or address.cause.endswith(f"/{TURN_ORDER}"):
            return seeded
        return ScriptedFaces(self._faces[address.actor], seeded)


class _Log(Recorder):
    def give(self, command: Command) -> None:
        self.add_all(command.decide(self.state))


def seeds_for(seed: str, turn: int) -> Seeds:
    public, secret = (sha256(ascii((kind, seed, turn)).encode()).digest() for kind in ("public", "secret"))
    return Seeds(public, secret)


class Rehearsal:
    """A scenario that has been checked, ready to be played under any seed."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.members: dict[int, str] = {}
        opening = self._open("")
        # Setting up is most of a short run's work, and is the same every time unless it rolls.
        self._opening = (
            None if any(isinstance(each.event, Rolled) for each in opening.facts) else opening.state
        )
        self._scripts: list[Script] = []
        self._expectations: list[list[Expectation]] = []
        self._read_turns(*everything_staged(opening.state))

    def opening(self, seed: str = "") -> State:
        """The game as it stands before its first turn."""
        return self._opening or self._open(seed).state

    def play(self, seed: str) -> Iterator[PlayedTurn]:
        state, number = self.opening(seed), self.scenario.first_turn - 1
        for entry, script in enumerate(self._scripts, 1):
            for repeat in range(1, script.repeat + 1):
                number += 1
                log = _Log(state)
                with at(f"turns[{entry}]"):
                    whispered = self._play_entry(log, entry, number, seed) if state.is_running else []
                is_last = repeat == script.repeat or not log.state.is_running
                checked = self._check(entry, log, whispered) if is_last else []
                yield PlayedTurn(entry, number, state, log.facts, checked)
                state = log.state
                if is_last:
                    break
        while (
            self.plays_itself
            and state.is_running
            and number < self.scenario.first_turn + MAX_TURNS_UNSCRIPTED - 1
        ):
            number, log = number + 1, _Log(state)
            script = read_script(state, self.members, TurnEntry(autopilot=True))
            _play_turn(
                log, replace(script, actions=stand_in_actions(state, {})), number, seeds_for(seed, number)
            )
            yield PlayedTurn(0, number, state, log.facts, [])
            state = log.state

    @property
    def plays_itself(self) -> bool:
        """Whether stand-ins play it to its end, as for an adventure on autopilot with no turns."""
        return self.scenario.autopilot and not self.scenario.turns

    def _play_entry(self, log: _Log, entry: int, number: int, seed: str) -> list[int]:
        script = self._scripts[entry - 1]
        # A stage brings characters that the opening lacks, and a shape brings moves.
        if self.scenario.stages or any(map(shape_of, log.state.cast())):
            script = read_script_now(log.state, self.members, self.scenario.turns[entry - 1])
        if self.scenario.autopilot:
            script = replace(script, poster=None)
        return _play_turn(log, script, number, seeds_for(seed, number))

    def _open(self, seed: str) -> _Log:
        scenario, log = self.scenario, _Log(State())
        with at("ruleset"):
            ruleset_named(scenario.ruleset)
        with at("title"):
            tidy_name(scenario.title, "title", MAX_TITLE)
        with at("first_turn"):
            check_first_turn(scenario.first_turn)
        with at("options"):
            log.give(StartCampaign(scenario.title, scenario.ruleset, scenario.options))
        log.add_all(set_up(log.state, scenario, seeds_for(seed, 0), 0))
        with at("starter"):
            self.members = {log.state.starter: tidy_name(scenario.starter)}
        ids = {name_key(scenario.starter): log.state.starter}
        for number, entry in enumerate(scenario.characters, 1):
            with at(f"characters[{number}]"):
                name = tidy_name(entry.member or entry.name)
                if not (entry.npc or entry.hidden):
                    member = ids.setdefault(name_key(name), len(ids) + 1)
                    self.members.setdefault(member, name)
                    log.give(Join(member, invited=True))
                    key = character_named(log.state, entry.name).id
                    log.give(ClaimCharacter(member, key, log.state.seat(key).kept))
        return log

    def _read_turns(self, state: State, staged_names: set[str]) -> None:
        turns = self.scenario.turns
        for number, entry in enumerate(turns, 1):
            with at(f"turns[{number}]"):
                self._scripts.append(read_script(state, self.members, entry))
        with at("turns"):
            at_most(sum(each.repeat for each in turns), MAX_TURNS, "turns, counting repeats")
        mentioned = staged_names.union(*(names_in(each.consequences()) for each in self._scripts))
        mentioned = {*mentioned, *pack_of(state).listing, TEMPORARY}
        for number, entry in enumerate(turns, 1):
            self._expectations.append([])
            for place, text in enumerate(entry.expect, 1):
                with at(f"turns[{number}].expect[{place}]"):
                    self._expectations[-1].append(read_expectation(state, self.members, mentioned, text))

    def _check(self, entry: int, log: _Log, whispered: list[int]) -> list[Checked]:
        after, texts = Aftermath.of(log.state, log.facts, whispered), self.scenario.turns[entry - 1].expect
        if self.scenario.stages:
            return [Checked(text, *check_now(after, self.members, text)) for text in texts]
        expected = zip(texts, self._expectations[entry - 1], strict=True)
        return [Checked(text, *expectation(after)) for text, expectation in expected]


def _play_turn(log: _Log, script: Script, number: int, seeds: Seeds) -> list[int]:
    """Plays one turn, and returns the characters whose whispers got through."""
    gm, source = log.state.starter, _ScriptedDice(seeds, script.faces)
    log.give(OpenTurn(number, seeds))
    if script.before:
        with at("before"):
            log.give(Adjust(gm, script.before, source=source, moment=len(log.facts)))
    for member, karma in script.cheats.items():
        with at("cheats"):
            log.give(SetKarma(member, karma))
    whispered = [sender for sender, hearers in script.whispers.items() if _whisper(log, sender, hearers)]
    # Actions go in unchecked, so that one which cannot be taken is skipped and reported in its turn.
    for action in script.actions:
        npc = log.state.characters[action.character].is_npc
        log.add(Fact(ActionDeclared(action), GM_ONLY if npc else EVERYONE))
    log.add_all([Fact(Skipped(why), GM_ONLY, Cause("action", key)) for key, why in script.refused.items()])
    for key in script.withdrawn:
        with at("withdraw"):
            log.give(WithdrawAction(gm, key))
    rows = {key: Ruling(action_key(log.state, key), steps) for key, steps in script.steps.items()}
    for key in log.state.actions:
        if log.state.in_free_play(log.state.characters[key]):
            log.give(ResolveNow(gm, key, source, len(log.facts), rows.get(key)))
    log.give(CloseTurn(script.poster))
    log.add_all(resolve(log.state, source, script.poster, replace(script.rulings, rows=rows)))
    unread = ((key, why) for key, why in script.unread.items() if key not in script.withdrawn)
    log.add_all([Fact(Narrated(why), GM_ONLY, Cause("action", key)) for key, why in unread])
    log.give(PublishTurn(script.poster, seeds))
    return whispered


def _whisper(log: _Log, sender: int, hearers: list[int]) -> bool:
    state = log.state
    try:
        ruleset_named(state.ruleset).check_whisper(
            state, state.character(sender), [*map(state.character, hearers)]
        )
    except Refusal as refusal:
        log.add(Fact(Skipped(str(refusal)), GM_ONLY))
        return False
    return True
