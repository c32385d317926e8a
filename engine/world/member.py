"""A member of a campaign, as the game knows them."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct

# A guest has posted in a public campaign without joining it.
Role = Literal["gm", "player", "guest"]


class Member(Struct, frozen=True, omit_defaults=True):
    """A member's role and karma. The game does not know their account, so there is no name here."""

    id: int
    role: Role
    karma: Fraction = Fraction(0)
    cheated: bool = False
    # A GM removed them, and has not let them back in.
    removed: bool = False
