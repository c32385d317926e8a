"""Lays out the moves that can be picked, so that a character with dozens is not shown them all at once."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.moves.arguments import rule_named
from engine.moves.entry_move import AT_SQUARE, EntryMove
from engine.reading.composer import Choice, Field, Offer
from engine.world.state import State

# A list of up to so many is not divided, and a move shows so many fields before “More choices”.
MAX_UNDIVIDED, MAX_FIELDS = 12, 3
SPELLS, ACTIONS, CHECKS = "Spells", "Other actions", "Checks"


@dataclass(frozen=True)
class ListedMove:
    """`others` are those whom it can be aimed at as well, each with a box to tick."""

    offer: Offer
    label: str
    fields: Sequence[Field]
    more: Sequence[Field]
    others: Sequence[Choice]


@dataclass(frozen=True)
class MoveGroup:
    """One with a title is folded away."""

    title: str
    moves: Sequence[ListedMove]


def grouped(state: State, offers: Sequence[Offer]) -> list[MoveGroup]:
    """The character's own weapons and features come first, in the open."""
    groups: dict[str, list[ListedMove]] = {title: [] for title in ("", SPELLS, ACTIONS, CHECKS)}
    is_divided = bool(state.own.pack) and len(offers) > MAX_UNDIVIDED
    has_map, seen = any(each.at for each in state.cast()), set[str]()
    for offer in offers:
        rule = rule_named(state, offer.name)
        # Of two that are typed alike, the first is the character's own, and is the one that would be made.
        if rule.called in seen:
            continue
        seen.add(rule.called)
        title = _title(rule) if is_divided and isinstance(rule, EntryMove) else ""
        groups[title].append(
            _listed(offer, rule.called, has_boxes=isinstance(rule, EntryMove), has_map=has_map)
        )
    if is_divided:
        groups = {title: sorted(moves, key=lambda each: each.label) for title, moves in groups.items()}
    return [MoveGroup(title, moves) for title, moves in groups.items() if moves]


def _title(rule: EntryMove) -> str:
    entry, use = rule.entry, rule.use
    if entry.is_spell:
        return SPELLS
    if entry.kind != "move" or use.bands:
        return ""
    return CHECKS if use.roll and not (use.against or use.success) else ACTIONS


def _listed(offer: Offer, label: str, *, has_boxes: bool, has_map: bool) -> ListedMove:
    spares = [each for each in offer.fields if each.parameter.role == "spare"] if has_boxes else []
    boxed = spares if len(spares) > 1 else []
    fields = [e for e in offer.fields if e not in boxed and (has_map or e.parameter != AT_SQUARE)]
    shown = [each for place, each in enumerate(fields) if place < MAX_FIELDS or each.parameter.is_needed]
    more = [each for each in fields if each not in shown]
    return ListedMove(offer, label, shown, more, boxed[0].choices if boxed else ())
