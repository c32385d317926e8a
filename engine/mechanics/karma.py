"""The karma ledger: what things cost, and how a balance is written and read."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Final

from engine.events import Cause, Fact
from engine.events.karma import ActionsCounted, KarmaChanged, KarmaReason
from engine.names import name_key
from engine.refusal import Refusal
from engine.world.audience import EVERYONE
from engine.world.member import Member
from engine.world.state import State

THREAD_KARMA: Final = Fraction(-1_000_000_000_000)
TURN_BOUNTY: Final = Fraction(1)
MAX_TYPED: Final = 60


def action_price(state: State) -> Fraction:
    return Fraction(1, max(state.actions_last_turn, 1))


def book(state: State, member: int, amount: Fraction, reason: KarmaReason) -> KarmaChanged:
    return KarmaChanged(member, amount, state.members[member].karma + amount, reason)


def open_ledger(state: State) -> list[Fact]:
    """Charges the campaign's starter for the thread, the first time that karma is switched on."""
    if not state.options["karma"] or state.ledger_opened:
        return []
    return [Fact(book(state, state.starter, THREAD_KARMA, "thread"), EVERYONE)]


def settle(state: State, payers: list[int], poster: int | None) -> Iterator[Fact]:
    """Books a turn: `payers` has the member behind each action that ran."""
    upkeep = Cause("upkeep")
    if state.options["karma"]:
        entries: list[tuple[int, Fraction, KarmaReason]]
        entries = [(payer, -action_price(state), "action") for payer in payers]
        if poster is not None:
            entries.append((poster, TURN_BOUNTY, "turn"))
        for member, amount, reason in entries:
            change = book(state, member, amount, reason)
            state = change.apply(state)
            yield Fact(change, EVERYONE, upkeep)
    yield Fact(ActionsCounted(len(payers)), EVERYONE, upkeep)


def leaderboard(members: Iterable[Member]) -> list[Member]:
    return sorted((each for each in members if each.role != "guest"), key=lambda each: -each.karma)


def mixed_number(karma: Fraction, *, signed: bool = False) -> str:
    """Writes karma as pages show it: −1 5/6, or −999,999,999,998."""
    whole, rest = divmod(abs(karma), 1)
    figures = " ".join(([f"{whole:,}"] if whole or not rest else []) + ([str(rest)] if rest else []))
    return ("−" if karma < 0 else "+" if signed and karma else "") + figures


_WHOLE = r"\d{1,3}(?:,\d{3})+|\d+"
_KARMA = re.compile(
    rf"(?P<sign>[-+]?) ?(?:(?P<decimal>(?:{_WHOLE})(?:\.\d+)?|\.\d+)"
    rf"|(?:(?P<whole>{_WHOLE}) )?(?P<top>\d+) ?/ ?(?P<bottom>0*[1-9]\d*))",
    re.ASCII,
)


def read_karma(text: str) -> Fraction:
    """Reads what `mixed_number` writes, and plain fractions and decimals."""
    # "1½" must become "1 1/2", not "11/2".
    spaced = re.sub(r"(?=[¼-¾⅐-⅞])", " ", text[: MAX_TYPED + 1])
    match = _KARMA.fullmatch(name_key(spaced).replace("−", "-").replace("⁄", "/"))
    if not match or len(text) > MAX_TYPED:
        raise Refusal(
            f"Karma is a number such as 12, −0.5, 1,000 or −1 5/6, of at most {MAX_TYPED} characters."
        )
    size = Fraction((match["decimal"] or match["whole"] or "0").replace(",", ""))
    if match["top"]:
        size += Fraction(int(match["top"]), int(match["bottom"]))
    return -size if match["sign"] == "-" else size
