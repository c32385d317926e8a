"""Punches and kicks, which the post does not have."""

from msgspec.structs import replace

from engine.moves.rule import Parameter
from engine.rulesets.skirmish import hands
from engine.rulesets.skirmish import house_rules as house
from engine.rulesets.skirmish.goods import MeleeWeapon
from engine.world.character import Character
from engine.world.move import Move

FIST = MeleeWeapon(name="fist", melee=9, point_penalty=2, damage=(1, 2, 3), flurry_max=3, flurry_cost=2)
KICK = replace(FIST, name="kick")
BLOWS = {each.name: each for each in (FIST, KICK)}
_FOR_FIST = dict.fromkeys(("fists", "punch", "bare hands", "unarmed"), FIST.name)
UNARMED = Parameter(
    "unarmed",
    "choice",
    house.UNARMED.mark("With no weapon"),
    False,
    (*BLOWS, *_FOR_FIST),
    word="with",
    whole=True,
    synonyms=tuple(_FOR_FIST.items()),
    shown="with a {}",
)


def unarmed_blow(actor: Character, move: Move) -> MeleeWeapon | None:
    """The fist or kick that a strike names, or the fist of one who has no melee weapon."""
    if chosen := str(move.arguments.get(UNARMED.name, "")):
        return BLOWS[_FOR_FIST.get(chosen, chosen)]
    return None if hands.WEAPON.name in move.arguments or hands.nearest(actor, MeleeWeapon) else FIST
