"""A place where a ruleset departs from its book, or decides what the book leaves open."""

from types import ModuleType

from msgspec import Struct


class HouseRule(Struct, frozen=True):
    """`topic` is its short name, unique in the ruleset. `option` names a campaign option that changes it."""

    topic: str
    text: str
    option: str = ""

    def mark(self, sentence: str) -> str:
        """The sentence with this rule named at its end, as in "It hits (house rule: Natural 20)."."""
        words = sentence.removesuffix(".")
        return f"{words} (house rule: {self.topic}){sentence[len(words) :]}"


def house_rules_in(module: ModuleType) -> tuple[HouseRule, ...]:
    """The house rules that a module declares, in its order."""
    return tuple(each for each in vars(module).values() if isinstance(each, HouseRule))
