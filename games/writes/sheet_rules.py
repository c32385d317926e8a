"""Defining the GM's own stats and meters, for one sheet or, with no character, for all."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from accounts.models import User
from engine.commands import decide
from engine.commands.sheets import DefineMeter, DefineStat, RemoveMeter, RemoveStat
from engine.events import fold
from engine.world.meter import MeterRule, Threshold
from engine.world.screen import EVERY_SHEET
from games.writes.adjustments import Effects, read_effects, running_the_game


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
) -> None:
    with running_the_game(user, campaign_id) as (writer, member):
        # A threshold may name its own meter, so it is read as if that were there already.
        with_meter = fold(writer.state, decide(writer.state, DefineMeter(member, rule, character)))
        owner = character or EVERY_SHEET
        read = tuple(
            Threshold(each.at, each.rising, each.condition, read_effects(with_meter, each.then, owner))
            for each in thresholds
        )
        writer.do(DefineMeter(member, replace(rule, thresholds=read), character))


def remove_meter(user: User, campaign_id: int, name: str, character: int | None = None) -> None:
    with running_the_game(user, campaign_id) as (writer, member):
        writer.do(RemoveMeter(member, name, character))


def define_stat(user: User, campaign_id: int, name: str, value: int, character: int | None = None) -> None:
    with running_the_game(user, campaign_id) as (writer, member):
        writer.do(DefineStat(member, name, value, character))


def remove_stat(user: User, campaign_id: int, name: str, character: int | None = None) -> None:
    with running_the_game(user, campaign_id) as (writer, member):
        writer.do(RemoveStat(member, name, character))
