"""The ways in which the game says no. Each message is for a player to read."""


class Refusal(Exception):
    """What was asked makes no sense as it stands."""


class Forbidden(Refusal):
    """Someone else could do it, but not this member."""


class OutOfTurn(Refusal):
    """It could be done at another time, but not now."""
