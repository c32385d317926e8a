"""A parsed post. Wherever `secret` appears, it indexes the innermost enclosing secret, or is None."""

from msgspec import Struct

MAX_NESTING = 40
# In a fragment's text, these control characters stand around whatever is inside a spoiler.
SPOILER_START, SPOILER_END = "\x0e", "\x0f"


class MarkupError(ValueError):
    """The post cannot be shown safely. The message tells the writer what to mend."""


class Secret(Struct, frozen=True):
    """Text for the author, the GM and `names`, of whom only those who may read `parent`."""

    names: tuple[str, ...]
    parent: int | None


class Part(Struct, frozen=True):
    source: str
    secret: int | None


class RollTag(Struct, frozen=True):
    notation: str
    label: str
    secret: int | None


class Action(Struct, frozen=True):
    text: str
    secret: int | None


class Mention(Struct, frozen=True):
    name: str
    secret: int | None


class Picture(Struct, frozen=True):
    url: str
    secret: int | None


class Fragment(Struct, frozen=True):
    """A stretch of a rendered post. Only a viewer's fragments joined in order are well-formed HTML."""

    html: str
    text: str
    secret: int | None


class Element(Struct, frozen=True):
    """A tag and what it holds."""

    kind: str
    value: str = ""
    """What the tag's argument came to: an address, a title, a class, a roll's notation."""
    children: tuple["Element | str", ...] = ()
    opener: str = ""
    """The opening tag as typed; for an element with no children, all of its source."""
    closer: str = ""
    number: int = 0
    """A secret's or a roll's index, or a picture's width."""


Node = Element | str


class Document(Struct, frozen=True):
    secrets: tuple[Secret, ...]
    parts: tuple[Part, ...]
    rolls: tuple[RollTag, ...]
    actions: tuple[Action, ...]
    mentions: tuple[Mention, ...]
    pictures: tuple[Picture, ...]
    tree: tuple[Node, ...]
    version: int
    """The version of the markup that it was read by."""

    @property
    def source(self) -> str:
        """The whole text as it was typed, with its secrets."""
        return "".join(part.source for part in self.parts)
