"""The weapon in hand, and the rounds in each gun. The `ammo` meter shows those of the gun last held."""

from fractions import Fraction

from msgspec.structs import replace

from engine.consequence import ChangeItems
from engine.events.sheet import MeterSet
from engine.mechanics import inventory
from engine.moves.rule import MoveRule, Parameter
from engine.refusal import Refusal
from engine.rulesets.skirmish import house_rules as house
from engine.rulesets.skirmish.goods import Gun, Kind, Weapon, carried, good_called, weapons
from engine.rulesets.skirmish.picking_up import is_stowed, why_stowed
from engine.rulesets.skirmish.sides import ALLY, require_ally
from engine.turn import Turn
from engine.world.character import Character
from engine.world.meter import Meter
from engine.world.move import Argument, Move
from engine.world.state import State

AMMO = "ammo"
MAGAZINE = "Magazine"
SPARES_PER_GUN = 2
FRAG, EXPLOSIVE = "frag", "explosive"
WEAPON = Parameter(
    "weapon", "item", house.DRAWING.mark("Change weapons, for free"), required=False, word="with"
)
ROUND = Parameter(
    "round", "choice", "The launcher's round", required=False, choices=(FRAG, EXPLOSIVE), shown="{} rounds"
)
_IN_HAND, _METERED = "in hand", "metered gun"


def usable(character: Character, kind: type[Kind]) -> list[Kind]:
    return [each for each in carried(character, kind) if not is_stowed(character, each.name)]


def in_hand(character: Character) -> Weapon | None:
    owned = [each for each in weapons(character) if not is_stowed(character, each.name)]
    return next(
        (each for each in owned if each.name == character.marks.get(_IN_HAND)), next(iter(owned), None)
    )


def nearest(character: Character, kind: type[Kind]) -> Kind | None:
    """The weapon of this kind that comes to hand first."""
    held, owned = in_hand(character), usable(character, kind)
    if isinstance(held, kind):
        return held
    return next(
        (each for each in owned if each.name == character.marks.get(_METERED)), next(iter(owned), None)
    )


def chosen(character: Character, move: Move, kind: type[Kind], what: str) -> Kind:
    named = move.arguments.get(WEAPON.name)
    weapon = nearest(character, kind) if named is None else good_called(str(named))
    if (meant := weapon or next(iter(carried(character, kind)), None)) and is_stowed(character, meant.name):
        raise Refusal(why_stowed(character, meant.name))
    if not isinstance(weapon, kind):
        raise Refusal(
            f"The {weapon.label} is not a {what}." if weapon else f"{character.name} has no {what}."
        )
    return weapon


def armed(character: Character, move: Move, kind: type[Kind]) -> Move:
    """The move, naming the weapon that it would use."""
    weapon = None if WEAPON.name in move.arguments else nearest(character, kind)
    return move.given(weapon=weapon.name) if weapon else move


def alternatives(character: Character, kind: type[Kind]) -> list[Argument]:
    """What to offer as the weapon: nothing, unless there is a choice."""
    owned = usable(character, kind)
    return [each.name for each in owned] if len(owned) > 1 else []


def rounds_in(character: Character, gun: Gun) -> int:
    if character.marks.get(_METERED) == gun.name and AMMO in character.meters:
        return character.meters[AMMO].value
    return int(character.marks.get(f"rounds in {gun.name}", gun.capacity))


def explosive_in(character: Character, gun: Gun) -> int:
    """How many of a launcher's rounds are high explosive. The rest are frag."""
    return min(int(character.marks.get(f"explosive in {gun.name}", 0)), rounds_in(character, gun))


def draw(turn: Turn, character: Character, weapon: Weapon) -> None:
    """Changing weapons is part of using one."""
    if in_hand(turn.sheet(character)) != weapon:
        turn.narrate(f"{character.name} draws the {weapon.label}.", character)
    turn.mark(character, _IN_HAND, weapon.name)
    follow_gun(turn, turn.sheet(character))


def follow_gun(turn: Turn, character: Character) -> None:
    """Keeps the meter on the gun that is nearest to hand, and remembers what the last one held."""
    gun, last = nearest(character, Gun), character.marks.get(_METERED)
    if (gun and gun.name) == last:
        return
    if last and AMMO in character.meters:
        turn.mark(character, f"rounds in {last}", character.meters[AMMO].value)
    meter = Meter(AMMO, rounds_in(character, gun), gun.capacity) if gun else None
    turn.mark(character, _METERED, gun.name if gun else None)
    turn.record(MeterSet(character.id, AMMO, meter), character.audience)


def spend(turn: Turn, character: Character, gun: Gun, rounds: int, *, explosive: bool) -> None:
    if explosive:
        turn.mark(character, f"explosive in {gun.name}", explosive_in(turn.sheet(character), gun) - rounds)
    turn.change(character, AMMO, -rounds)


def hand_over_rounds(turn: Turn, giver: Character, taker: Character, item: str) -> None:
    """A gun changes hands with what is loaded in it. `taker` is the sheet as it was before."""
    gun = good_called(item)
    if not isinstance(gun, Gun) or item in taker.items:
        return
    rounds = rounds_in(giver, gun)
    turn.mark(taker, f"rounds in {item}", rounds)
    turn.mark(taker, f"explosive in {item}", explosive_in(giver, gun) or None)
    if turn.sheet(taker).marks.get(_METERED) == item and turn.pool(taker, AMMO).value != rounds:
        turn.record(MeterSet(taker.id, AMMO, Meter(AMMO, rounds, gun.capacity)), taker.audience)


def issue_magazines(turn: Turn, character: Character) -> None:
    if turn.options["count_magazines"] and (guns := carried(character, Gun)):
        inventory.change_items(turn, character, MAGAZINE, SPARES_PER_GUN * len(guns))


def has_spare(state: State, character: Character) -> bool:
    return not state.options["count_magazines"] or MAGAZINE in character.items


class Reload(MoveRule):
    name = "reload"
    help = house.AMMUNITION.mark(
        "Fill your gun, or put two rounds in the launcher. Spare rounds are counted only if the GM says."
    )
    parameters = (ROUND, replace(WEAPON, shown="the {}"), ALLY)

    def vet(self, state: State, actor: Character, move: Move) -> None:
        require_ally(state, actor, move)
        gun = chosen(actor, move, Gun, "gun")
        if ROUND.name in move.arguments and not gun.launches:
            raise Refusal(f"The {gun.label} takes only one kind of round.")
        if self._loaded(actor, gun, move) == (rounds_in(actor, gun), explosive_in(actor, gun)):
            raise Refusal(f"{actor.name}'s {gun.label} is already full.")
        if not has_spare(state, actor):
            raise Refusal(f"{actor.name} has no spare magazine.")

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        gun = chosen(actor, move, Gun, "gun")
        rounds, explosive = self._loaded(actor, gun, move)
        draw(turn, actor, gun)
        turn.narrate(f"{actor.name} reloads the {gun.label}.", actor)
        if turn.options["count_magazines"]:
            turn.do(ChangeItems(actor.id, MAGAZINE, -1))
        turn.mark(actor, f"explosive in {gun.name}", explosive or None)
        turn.set_meter(actor, AMMO, rounds)
        turn.succeed(actor)

    def odds(self, state: State, actor: Character, move: Move) -> Fraction:
        return Fraction(1)

    def in_full(self, state: State, actor: Character, move: Move) -> Move:
        return armed(actor, move, Gun)

    def offered(self, state: State, actor: Character, parameter: Parameter) -> list[Argument] | None:
        return alternatives(actor, Gun) if parameter.name == WEAPON.name else None

    def _loaded(self, actor: Character, gun: Gun, move: Move) -> tuple[int, int]:
        """The rounds afterwards, and how many are explosive. A kind asked for by name displaces the other."""
        held, explosive = rounds_in(actor, gun), explosive_in(actor, gun)
        added = gun.reloads or gun.capacity
        rounds = min(held + added, gun.capacity)
        if move.arguments.get(ROUND.name) == EXPLOSIVE:
            return rounds, min(explosive + added, rounds)
        displaced = held + added - rounds if ROUND.name in move.arguments else 0
        return rounds, max(explosive - displaced, 0)
