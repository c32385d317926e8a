"""Dice: the notation, the source of faces, rolling, and the odds."""

from engine.dice.faces import SCHEME, Address, Faces, ScriptedFaces, SeededFaces, commitment
from engine.dice.limits import (
    MAX_DICE,
    MAX_EXTRA_DICE,
    MAX_LENGTH,
    MAX_LIST,
    MAX_MAGNITUDE,
    MAX_NESTING,
    MAX_SIDES,
    DiceError,
)
from engine.dice.notation import Expression, parse
from engine.dice.odds import distribution
from engine.dice.outcome import Die, Modifier, Roll
from engine.dice.rolling import check, roll

__all__ = [
    "MAX_DICE",
    "MAX_EXTRA_DICE",
    "MAX_LENGTH",
    "MAX_LIST",
    "MAX_MAGNITUDE",
    "MAX_NESTING",
    "MAX_SIDES",
    "SCHEME",
    "Address",
    "DiceError",
    "Die",
    "Expression",
    "Faces",
    "Modifier",
    "Roll",
    "ScriptedFaces",
    "SeededFaces",
    "check",
    "commitment",
    "distribution",
    "parse",
    "roll",
]
