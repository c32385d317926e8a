"""Nests tokens into a tree, mending tags that overlap and leaving unmatched ones as text."""

from collections.abc import Iterable
from itertools import groupby

from msgspec import Struct

from games.markup.document import MAX_NESTING, Element, MarkupError, Node, RollTag
from games.markup.tags import SLOTS, STYLES
from games.markup.tokens import Closer, Opener, Roll, SecretEdge, Token

_HOLDER = {"item": "list", "row": "table", "cell": "row"}
_FIRST_SLOT = {"list": ("*", "item"), "table": ("tr", "row"), "row": ("td", "cell")}
_INLINE = STYLES | {"link", "action"}
# Many styles carried across many list items would multiply the size of the page. Past this they just end.
_MOST_REOPENED = 2000


class _Frame(Struct):
    opener: Opener
    children: list[Node]
    secret: int | None
    in_quote: bool
    is_implied: bool = False
    is_overdue: bool = False
    """Its closing tag came inside a block, so it ends when that block does."""

    @property
    def kind(self) -> str:
        return self.opener.kind


def build(tokens: list[Token]) -> tuple[tuple[Node, ...], tuple[RollTag, ...]]:
    builder = _Builder()
    for token in tokens:
        builder.read(token)
    builder.unwind(0)
    return merged(builder.stack[0].children), tuple(builder.rolls)


def merged(nodes: Iterable[Node]) -> tuple[Node, ...]:
    """The same nodes, with each run of text as one string."""
    result: list[Node] = []
    for is_text, run in groupby(nodes, key=lambda node: isinstance(node, str)):
        if not is_text:
            result.extend(run)
        elif text := "".join(map(str, run)):
            result.append(text)
    return tuple(result)


class _Builder:
    def __init__(self) -> None:
        self.stack = [_Frame(Opener("", "post", "", ""), [], None, False)]
        self.rolls: list[RollTag] = []
        self.reopened = 0

    def read(self, token: Token) -> None:
        match token:
            case str() | Element():
                self.add(token)
            case Opener():
                self.open(token)
            case Closer():
                self.close(token)
            case Roll():
                self.roll(token)
            case SecretEdge(entering=None):
                self.end(self.innermost_secret())
            case SecretEdge():
                self.enter(token)

    def add(self, node: Node) -> None:
        if self.stack[-1].kind in _FIRST_SLOT:
            if isinstance(node, str) and node.isspace():
                return
            self.make_room()
        self.stack[-1].children.append(node)

    def make_room(self) -> None:
        """Lists and tables hold only items, rows and cells, so anything else gets one of its own."""
        while self.stack[-1].kind in _FIRST_SLOT:
            self.imply_slot()

    def imply_slot(self) -> None:
        name, kind = _FIRST_SLOT[self.stack[-1].kind]
        self.push(Opener(name, kind, name, f"[{name}]")).is_implied = True

    def roll(self, roll: Roll) -> None:
        top = self.stack[-1]
        if top.in_quote:
            self.add(roll.source)
        else:
            self.add(Element("roll", roll.notation, number=len(self.rolls)))
            self.rolls.append(RollTag(roll.notation, roll.label, top.secret))

    def enter(self, edge: SecretEdge) -> None:
        if self.stack[-1].kind in ("table", "row"):
            raise MarkupError(
                "A secret cannot sit between a table's rows or cells. "
                "Put it inside one [td], or around the whole [table]."
            )
        self.push(Opener("", "secret", "", "")).secret = edge.entering

    def open(self, opener: Opener) -> None:
        if opener.kind == "rule":
            self.add(Element("rule", opener=opener.source))
        elif opener.kind == "break":
            self.add("\n")
        elif opener.kind in SLOTS:
            self.open_slot(opener)
        elif opener.is_closed or opener.kind == "action":
            self.make_room()
            self.push(opener)
        else:
            self.add(opener.source)

    def open_slot(self, opener: Opener) -> None:
        """An item, row or cell ends the one before it, closed or not."""
        holders = ("row", "table") if opener.kind == "cell" else (_HOLDER[opener.kind],)
        for depth in reversed(range(len(self.stack))):
            kind = self.stack[depth].kind
            if kind in holders:
                styles = self.unwind(depth)
                if kind != _HOLDER[opener.kind]:
                    self.imply_slot()
                self.push(opener)
                self.reopen(styles)
                return
            if kind not in _INLINE and kind not in SLOTS:
                break
        self.add(opener.source)

    def close(self, closer: Closer) -> None:
        if closer.opener is None:
            self.add(closer.source)
            return
        for depth in reversed(range(len(self.stack))):
            if self.stack[depth].opener is closer.opener:
                if closer.kind in _INLINE and any(f.kind not in STYLES for f in self.stack[depth + 1 :]):
                    self.stack[depth].is_overdue = True
                else:
                    self.end(depth)
                return
        # Its element has ended already, or it was an item outside any list and so is text.
        if closer.kind == "aside" or (closer.kind in SLOTS and not self.holds_slots()):
            self.add(closer.source)

    def holds_slots(self) -> bool:
        return any(frame.kind in _FIRST_SLOT for frame in self.stack)

    def innermost_secret(self) -> int:
        return max(depth for depth, frame in enumerate(self.stack) if frame.kind == "secret")

    def end(self, depth: int) -> None:
        styles = self.unwind(depth)
        self.pop()
        while self.stack[-1].is_overdue:
            self.pop()
        self.reopen(styles)

    def unwind(self, depth: int) -> list[Opener]:
        """Ends everything deeper than `depth`, and returns the styles that were cut short."""
        styles = [f.opener for f in self.stack[depth + 1 :] if f.kind in STYLES and not f.is_overdue]
        while len(self.stack) > depth + 1:
            self.pop()
        return styles

    def reopen(self, openers: list[Opener]) -> None:
        for opener in openers[: _MOST_REOPENED - self.reopened]:
            self.reopened += 1
            self.make_room()
            self.push(opener)

    def push(self, opener: Opener) -> _Frame:
        if len(self.stack) > MAX_NESTING:
            raise MarkupError(f"Tags are nested more than {MAX_NESTING} deep. Close some, or take some out.")
        top = self.stack[-1]
        self.stack.append(_Frame(opener, [], top.secret, top.in_quote or opener.kind == "quote"))
        return self.stack[-1]

    def pop(self) -> None:
        frame = self.stack.pop()
        opener, children, siblings = frame.opener, merged(frame.children), self.stack[-1].children
        if frame.is_implied and all(isinstance(node, str) and node.isspace() for node in children):
            return
        if frame.kind == "link" and not children:
            children = (opener.value,)
        # An empty wrapper would show that a secret had been there.
        if frame.kind in _INLINE and all(map(_is_unseen, children)):
            siblings.extend(children)
            return
        closer = "))" if frame.kind == "aside" else "" if opener.name == "*" else f"[/{opener.name}]"
        siblings.append(Element(frame.kind, opener.value, children, opener.source, closer, frame.secret or 0))


def _is_unseen(node: Node) -> bool:
    return node.isspace() if isinstance(node, str) else node.kind == "secret"
