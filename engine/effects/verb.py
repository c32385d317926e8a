"""What a verb of the rules language is. The core and rulesets add them alike."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec import Struct

from engine.consequence import Effect, Special
from engine.mechanics.amounts import AMOUNT, read_amount
from engine.names import did_you_mean, name_key
from engine.refusal import Refusal
from engine.world.character import Character
from engine.world.state import State

if TYPE_CHECKING:
    from engine.effects.play import Play

Whom = Sequence[Character]
Joiner = Callable[[Sequence[Effect]], str]


class Line(Struct, frozen=True):
    """`what` lies between a line's subject and its "if". `rest` follows its colon, and `read` reads that."""

    state: State
    what: str
    rest: str
    read: Callable[[str], tuple[Effect, ...]]

    def usual_form(self, name: str, words: tuple[str, ...] | None, needs_amount: bool) -> Special | None:
        """Reads `NAME [AMOUNT] [WORDS] [for ROUNDS]`. "foes take" and "target takes" are one verb."""
        spellings = f"{re.escape(name)}|{re.escape(name.removesuffix('s'))}"
        form = rf"({spellings})(?= |$)(?: ({AMOUNT}))?(.*?)(?: for ({AMOUNT})(?: rounds?)?)?"
        if not (m := re.fullmatch(form, name_key(self.what))):
            return None
        said = tuple(m[3].split())
        for word in said:
            if words is not None and word not in words:
                raise Refusal(f"In “{self.what}”: “{m[1]}” takes no “{word}”.{did_you_mean(word, words)}")
        if needs_amount and not m[2]:
            raise Refusal(f"In “{self.what}”: “{m[1]}” needs a number after it.")
        amount, rounds = (read_amount(each) if each else None for each in (m[2], m[4]))
        return Special(name, amount, said, rounds, self.read(self.rest))


class Verb:
    """It is typed `[WHO] NAME [AMOUNT] [WORDS] [for ROUNDS][: EFFECTS]`, unless it reads itself otherwise."""

    name: ClassVar[str]
    help: ClassVar[str] = ""
    # Lines, and what each does. The forms that take lines show these, or else the name and the help.
    examples: ClassVar[tuple[tuple[str, str], ...]] = ()
    # Those that may follow it, or None for any.
    words: ClassVar[tuple[str, ...] | None] = ()
    needs_amount: ClassVar[bool] = False
    # Whether a character named before it is its user, and not its target.
    is_done_by_subject: ClassVar[bool] = False

    def read(self, line: Line) -> Effect | None:
        """None if the line is not this verb's."""
        return line.usual_form(self.name, self.words, self.needs_amount)

    def write(self, effect: Any, joined: Joiner) -> tuple[str, str]:
        """The `what` and the `rest` that `read` would read as this effect."""
        amount = "" if effect.amount is None else str(effect.amount)
        lasts = "" if effect.rounds is None else f"for {effect.rounds}"
        return " ".join(filter(None, [effect.verb, amount, *effect.words, lasts])), joined(effect.then)

    def run(self, play: Play, whom: Whom, effect: Any) -> None:
        """`effect` is what `read` gave, and `whom` are all whom it is on."""
        raise NotImplementedError
