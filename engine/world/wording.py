"""A ruleset's words and derived numbers, written down so that an old turn is told without running a rule."""

from msgspec import Struct


class Wording(Struct, frozen=True):
    """The `Ruleset` attributes of the same names. `story` is only a key to the phrases, which are long."""

    status_heading: str
    long_sheet: bool
    money_label: str
    whisper_label: str
    story: str = ""


class Derived(Struct, frozen=True, omit_defaults=True):
    """What the ruleset's `stance` and `figures` made of one sheet."""

    stance: dict[str, str] = {}
    figures: dict[str, int] = {}
