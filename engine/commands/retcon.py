"""Going back to the end of an earlier turn, and lifting the veil."""

from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from engine.commands.command import give
from engine.commands.kept_preparation import keep_out_of_sight, put_back
from engine.commands.kept_rules import keep_own_rules, keep_sheet_rules
from engine.commands.rename import rename_again
from engine.commands.seats import BringBack, owner_of
from engine.events import Fact
from engine.events.campaign import CharacterRetired, PortraitSet
from engine.events.history import Retconned, SecretSeedsRevealed, VeilLifted
from engine.events.names import PreparedRenamed, Renamed
from engine.events.screen import IdsSpent
from engine.events.seat import SeatChanged
from engine.events.sheet import CharacterClaimed
from engine.history.renaming.prepared import record_renaming, renamed_again
from engine.history.timeline import rewind
from engine.mechanics import karma, sight
from engine.refusal import OutOfTurn, Refusal
from engine.ruleset.lookup import new_turn
from engine.turn import Turn
from engine.turn.seeds import Seeds
from engine.world.audience import EVERYONE, GM_ONLY
from engine.world.character import Character
from engine.world.permissions import require_gm, require_running
from engine.world.state import State

SEEDS_IN_AN_EVENT = 200


class Retcon(Struct, frozen=True):
    """Goes back to `then`, the state just after the seq `after`. `seeds` are those of the turn in play.

    The retcon's own event comes first. Those after it put back who sits where, the GM's rules, and what
    `engine.history.preparation` found to be `prepared` since then.
    """

    by: int
    turn: int
    after: int
    then: State
    prepared: State
    seeds: Seeds
    renames: Sequence[Renamed | PreparedRenamed] = ()

    def decide(self, state: State) -> list[Fact]:
        require_gm(state, self.by, "go back to an earlier turn")
        require_running(state)
        turn = new_turn(rewind(state, self.then, self.turn))
        sight.show_sheets_again(turn, self.then)
        self._keep_seats(turn, state, self.then.characters)
        then = self.then
        for note in self.renames:
            if isinstance(note, PreparedRenamed):
                record_renaming(turn, note, renamed_again(turn.state, note))
                then = renamed_again(then, note)
        keep_sheet_rules(turn, self.by, state)
        put_back(turn, then, self.prepared)
        rename_again(turn, self.renames)
        keep_own_rules(turn, self.by, state, self.prepared)
        keep_out_of_sight(turn, then, state)
        self._keep_seats(turn, state, self.prepared.characters.keys() - self.then.characters.keys())
        sight.refresh(turn)
        if turn.state.last_id != state.last_id:
            turn.record(IdsSpent(state.last_id), GM_ONLY)
        retconned = Retconned(self.by, self.after, self.turn, self.seeds.public.hex())
        facts = [replace(each, cause=None) for each in turn.facts]
        return [Fact(retconned, EVERYONE), *facts, *karma.open_ledger(turn.state)]

    def _keep_seats(self, turn: Turn, now: State, among: Container[int]) -> None:
        for character in now.characters.values():
            if character.id in among:
                _keep_seat(turn, self.by, now, character)


def _keep_seat(turn: Turn, gm: int, now: State, character: Character) -> None:
    old, key = turn.sheet(character), character.id
    if old.portrait != character.portrait:
        turn.record(PortraitSet(key, character.portrait), old.listed_to)
    if old.is_npc:
        return
    if character.member is not None and old.member != character.member:
        turn.record(CharacterClaimed(key, character.member), old.listed_to)
    missed = min(turn.state.seat(key).missed, now.seat(key).missed)
    if (seat := replace(now.seat(key), missed=missed)) != turn.state.seat(key):
        turn.record(SeatChanged(key, seat), old.listed_to)
    if character.member is None:
        return
    if not old.retired and not now.has_joined(owner_of(now, character)):
        turn.record(CharacterRetired(key), old.listed_to)
    elif old.retired and not character.retired:
        with suppress(Refusal):
            give(turn, BringBack(gm, key))


class LiftVeil(Struct, frozen=True):
    """Shows every reader the secrets of `gms`, and reveals each turn's secret seed, by its opening seq."""

    by: int
    gms: Sequence[int]
    public_seed: bytes
    secret_seeds: Mapping[int, bytes]

    def decide(self, state: State) -> list[Fact]:
        require_gm(state, self.by, "lift the veil")
        if state.unveiled is not None:
            return []
        if state.is_running:
            raise OutOfTurn("The veil is lifted at the campaign's end. Set its status to finished first.")
        facts = [Fact(VeilLifted(self.by, tuple(sorted(self.gms)), self.public_seed.hex()), EVERYONE)]
        seeds = ((seq, seed.hex()) for seq, seed in self.secret_seeds.items())
        while some := dict(islice(seeds, SEEDS_IN_AN_EVENT)):
            facts.append(Fact(SecretSeedsRevealed(some), EVERYONE))
        return facts
