"""Defining the GM's own stats and meters, for one sheet or, with no character, for all."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from accounts.models import User
from engine.commands.command import decide
from engine.commands.sheets import DefineMeter, DefineStat, RemoveMeter, RemoveStat
from engine.commands.sparing_stages import SparingStages
from engine.events import fold
from engine.names import figure_key
from engine.reading.notation import sheet_meters, sheet_numbers
from engine.refusal import Refusal
from engine.ruleset.lookup import ruleset_named
from engine.world.meter import MeterRule, Threshold
from engine.world.screen import EVERY_SHEET
from games.writes.adjustments import Effects, editing_world, read_effects


class TypedThreshold(Struct, frozen=True):
    at: int
    rising: bool = False
    condition: str = ""
    then: Effects = ()


def define_meter(
    user: User,
    campaign_id: int,
    rule: MeterRule,
    thresholds: Sequence[TypedThreshold] = (),
    character: int | None = None,
    *,
    new: bool = False,
) -> None:
    """Defines a meter and its thresholds. With `new`, it refuses to replace an existing one."""
    with editing_world(user, campaign_id) as (writer, member):
        state, name = writer.state, figure_key(rule.name)
        if name in sheet_numbers(state) - sheet_meters(state):
            raise Refusal(f"There is already a stat called {name}. Remove it, or choose another name.")
        if new and name in (sheet_meters(state) if character is None else state.character(character).meters):
            raise Refusal(f"There is already a meter called {name}. Change it, or choose another name.")
        # A threshold may name its own meter, so it is read as if that were there already.
        with_meter = fold(writer.state, decide(writer.state, DefineMeter(member, rule, character)))
        owner = character or EVERY_SHEET
        read = tuple(
            Threshold(each.at, each.rising, each.condition, read_effects(with_meter, each.then, owner))
            for each in thresholds
        )
        writer.do(DefineMeter(member, replace(rule, thresholds=read), character))


def remove_meter(user: User, campaign_id: int, name: str, character: int | None = None) -> None:
    with editing_world(user, campaign_id) as (writer, member):
        writer.do(SparingStages(RemoveMeter(member, name, character)))


def define_stat(
    user: User, campaign_id: int, name: str, value: int, character: int | None = None, *, new: bool = False
) -> None:
    with editing_world(user, campaign_id) as (writer, member):
        state = writer.state
        usual = {*ruleset_named(state.ruleset).base_stats, *state.screen.stats}
        if new and figure_key(name) in (usual if character is None else state.character(character).stats):
            raise Refusal(f"There is already a stat called {figure_key(name)}. Choose another name.")
        writer.do(DefineStat(member, name, value, character))


def remove_stat(user: User, campaign_id: int, name: str, character: int | None = None) -> None:
    with editing_world(user, campaign_id) as (writer, member):
        writer.do(SparingStages(RemoveStat(member, name, character)))
