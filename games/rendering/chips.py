"""A roll as a chip: its total and faces, opening to show the rest."""

import zlib
from collections.abc import Sequence

from django.utils.html import format_html
from django.utils.safestring import SafeString
from msgspec.structs import replace

from engine.dice.limits import DiceError
from engine.dice.notation import Expression, parse
from engine.dice.outcome import Die, Roll
from engine.dice.terms import handfuls
from engine.dice.words import in_words, is_plain
from engine.dice.worked_in import worked_in
from engine.english import number_text, signed
from engine.events.log import encode
from engine.events.turn import Rolled
from engine.play.telling import describe_target
from games.rendering.faces import MOST_FACES, faces_html, summary_html
from games.rendering.pieces import ShownRoll

FACES_ON_SHOW = 10
# Purposes that say nothing which the line does not.
UNLABELLED = ("action die", "ruling")
_OUTCOMES = {True: ("success", "✓ success"), False: ("failure", "✗ failure")}


def chip(
    roll: Roll,
    label: str = "",
    *,
    mark: str = "",
    dropped: bool = False,
    details: Sequence[str] = (),
    post: tuple[int, int] | None = None,
    explains_plain: bool = True,
) -> SafeString:
    """Renders a roll. `mark` stays in sight, such as "added in an edit". `details` show on opening.

    So does how it was read. `post` is the campaign and the post that it is in.
    """
    expression = _read(roll.notation)
    is_marked = any(die.critical or die.fumble for die in roll.dice)
    is_bare_die = len(roll.dice) == 1 and roll.dice[0].shown == str(roll.total) and not is_marked
    in_sight = folded = summary = ""
    if len(roll.dice) > MOST_FACES:
        summary = format_html(' <span class="chip-many">({})</span>', summary_html(roll.dice, post))
    elif len(roll.dice) > FACES_ON_SHOW:
        folded = faces_html(_in_order(roll.dice, expression))
    elif not is_bare_die:
        in_sight = faces_html(_in_order(roll.dice, expression))
    details = [*(f"{each.name.replace('_', ' ')} {signed(each.amount)}" for each in roll.modifiers), *details]
    is_explained = expression and (explains_plain or not is_plain(expression))
    reading = [in_words(expression)] if expression and is_explained else []
    return format_html(
        '<span class="chip{}" tabindex="0">{}<span class="chip-notation">{}</span> {}'
        '<span class="unseen"> totals </span><b class="chip-total">{}</b>{}{}{}'
        '<span class="chip-more{}"> {}{}</span></span>',
        " dropped" if dropped else "",
        _label(label),
        _as_typed(roll.notation),
        in_sight,
        number_text(roll.total),
        "" if roll.met is None else format_html(' <span class="chip-met {}">{}</span>', *_OUTCOMES[roll.met]),
        format_html(' <span class="chip-mark">{}</span>', mark) if mark else "",
        summary,
        " itemised" if details else "",
        folded,
        " · ".join([*reading, *(details or ["rolled by the server"])]),
    )


def _read(notation: str) -> Expression | None:
    """None if a ruling's modifier has made the notation too long to read back."""
    try:
        return parse(notation)[0]
    except DiceError:
        return None


def _in_order(dice: Sequence[Die], expression: Expression | None) -> Sequence[Die]:
    orders = {each.order for each in handfuls(expression.term)} if expression else set()
    if orders not in ({"sa"}, {"sd"}):
        return dice
    return sorted(dice, key=lambda die: die.value, reverse=orders == {"sd"})


def _as_typed(notation: str) -> str:
    return notation.replace("dd66", "d66")


def _with_modifiers(rolled: Rolled) -> Roll:
    added = sum(each.amount for each in rolled.modifiers)
    notation = f"{rolled.roll.notation}{added:+}" if added else rolled.roll.notation
    return Roll(notation, rolled.roll.dice, rolled.total, (*rolled.roll.modifiers, *rolled.modifiers))


def _in_numbers(rolled: Rolled) -> Roll:
    """The chip's details still name each stat."""
    added = sum(each.amount for each in rolled.modifiers)
    return replace(_with_modifiers(rolled), notation=worked_in(rolled.roll, added))


def ruled_chip(rolled: Rolled, post: tuple[int, int] | None = None) -> SafeString:
    """A roll that the rules or a ruling made, with what it needed."""
    label = "" if rolled.purpose in UNLABELLED else rolled.purpose
    if rolled.target is None:
        roll = replace(_in_numbers(rolled), met=rolled.succeeded)
        return chip(roll, label, details=rolled.notes, post=post, explains_plain=False)
    needs = describe_target(replace(rolled, target=replace(rolled.target, modifiers=())))
    details = [f"{each.name} {signed(each.amount)} on the target" for each in rolled.target.modifiers]
    details += rolled.notes
    mark = f"{needs} {'✓' if rolled.succeeded else '✗'}"
    return chip(_in_numbers(rolled), label, mark=mark, details=details, post=post, explains_plain=False)


def roll_anchor(rolled: Rolled, post: int) -> str:
    """Returns the HTML id of a roll in its post. No two rolls of a turn share an address."""
    return f"roll-{post}-{zlib.crc32(encode(rolled.address).encode()):x}"


def shown_ruled_roll(rolled: Rolled) -> ShownRoll:
    return shown_roll(_with_modifiers(rolled), rolled.purpose)


def unrolled_chip(notation: str, label: str, mark: str) -> SafeString:
    """A roll in a preview. Unless it is plain, it says how it will be read."""
    expression = _read(notation)
    reading = in_words(expression) if expression and not is_plain(expression) else ""
    return format_html(
        '<span class="chip unrolled">{}<span class="chip-notation">{}</span> '
        '<span class="chip-mark">{}</span>{}</span>',
        _label(label),
        _as_typed(notation),
        mark,
        format_html(' <span class="chip-reading">{}</span>', reading) if reading else "",
    )


def shown_roll(roll: Roll, label: str, *, dropped: bool = False) -> ShownRoll:
    return {
        "total": roll.total,
        "notation": roll.notation,
        "label": label,
        "dice": [{"sides": die.sides, "face": die.value, "kept": die.kept} for die in roll.dice],
        "modifiers": [{"name": each.name, "amount": each.amount} for each in roll.modifiers],
        "dropped": dropped,
        "met": roll.met,
    }


def roll_in_words(roll: Roll, label: str = "") -> str:
    outcome = "" if roll.met is None else f" ({_OUTCOMES[roll.met][0]})"
    return f"{label}{': ' if label else ''}{_as_typed(roll.notation)} = {roll.total}{outcome}"


def _label(label: str) -> str:
    return format_html('<span class="chip-label">{}</span> ', label) if label else ""
