"""A form that a ruleset offers its GM, whose answers fill in typed consequences."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from engine.refusal import Refusal


class Blank(Struct, frozen=True):
    """For "who" and "npc" the answer is a character. `choices` are words for the line, with their labels.

    The kinds from "text" on are typed. "runs out" is what a timer does at its end.
    """

    name: str
    label: str
    kind: Literal["who", "npc", "timer", "choice", "text", "amount", "item", "room", "runs out"] = "text"
    usual: str = ""
    choices: Mapping[str, str] = {}
    required: bool = True
    # Goes before an answer that may be left out.
    lead: str = ""


class GmTool(Struct, frozen=True):
    """`line` is a typed consequence, with each blank's name in braces."""

    group: str
    title: str
    help: str
    line: str
    blanks: tuple[Blank, ...] = ()

    def filled_in(self, answers: Mapping[str, str]) -> str:
        words = {}
        for blank in self.blanks:
            answer = " ".join(answers.get(blank.name, "").split())
            if ";" in answer:
                raise Refusal(f"“{blank.label}” cannot hold a semicolon.")
            words[blank.name] = answer and blank.lead + answer
        return " ".join(self.line.format_map(words).split())
