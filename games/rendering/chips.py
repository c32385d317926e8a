"""A roll as a chip: its total and faces, opening to show the rest."""

import zlib
from collections.abc import Sequence

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from msgspec.structs import replace

from engine.dice.outcome import Die, Roll
from engine.events.log import encode
from engine.events.turn import Rolled
from engine.play.telling import describe_target, signed
from games.rendering.pieces import ShownRoll

FACES_ON_SHOW = 10
# Purposes that say nothing which the line does not.
UNLABELLED = ("action die", "ruling")


def chip(
    roll: Roll, label: str = "", *, mark: str = "", dropped: bool = False, details: Sequence[str] = ()
) -> SafeString:
    """Renders a roll. `mark` stays in sight, such as "added in an edit". `details` show on opening."""
    faces = format_html_join("", '<span class="{}">{}{}</span>', (_face(die) for die in roll.dice))
    is_bare_die = len(roll.dice) == 1 and roll.dice[0].shown == str(roll.total)
    few = len(roll.dice) <= FACES_ON_SHOW and not is_bare_die
    details = [*(f"{each.name} {signed(each.amount)}" for each in roll.modifiers), *details]
    return format_html(
        '<span class="chip{}" tabindex="0">{}<span class="chip-notation">{}</span> {}'
        '<span class="unseen"> totals </span><b class="chip-total">{}</b>{}'
        '<span class="chip-more{}"> {}{}</span></span>',
        " dropped" if dropped else "",
        _label(label),
        roll.notation,
        faces if few else "",
        f"{roll.total:,}".replace("-", "−"),
        format_html(' <span class="chip-mark">{}</span>', mark) if mark else "",
        " itemised" if details else "",
        "" if few or is_bare_die else faces,
        " · ".join(details) or "rolled by the server",
    )


def _with_modifiers(rolled: Rolled) -> Roll:
    added = sum(each.amount for each in rolled.modifiers)
    notation = f"{rolled.roll.notation}{added:+}" if added else rolled.roll.notation
    return Roll(notation, rolled.roll.dice, rolled.total, (*rolled.roll.modifiers, *rolled.modifiers))


def ruled_chip(rolled: Rolled) -> SafeString:
    """A roll that the rules or a ruling made, with what it needed."""
    label = "" if rolled.purpose in UNLABELLED else rolled.purpose
    if rolled.target is None:
        return chip(_with_modifiers(rolled), label)
    needs = describe_target(replace(rolled, target=replace(rolled.target, modifiers=())))
    details = [f"{each.name} {signed(each.amount)} on the target" for each in rolled.target.modifiers]
    mark = f"{needs} {'✓' if rolled.succeeded else '✗'}"
    return chip(_with_modifiers(rolled), label, mark=mark, details=details)


def roll_anchor(rolled: Rolled, post: int) -> str:
    """Returns the HTML id of a roll in its post. No two rolls of a turn share an address."""
    return f"roll-{post}-{zlib.crc32(encode(rolled.address).encode()):x}"


def shown_ruled_roll(rolled: Rolled) -> ShownRoll:
    return shown_roll(_with_modifiers(rolled), rolled.purpose)


def unrolled_chip(notation: str, label: str, mark: str) -> SafeString:
    return format_html(
        '<span class="chip unrolled">{}<span class="chip-notation">{}</span> '
        '<span class="chip-mark">{}</span></span>',
        _label(label),
        notation,
        mark,
    )


def shown_roll(roll: Roll, label: str, *, dropped: bool = False) -> ShownRoll:
    return {
        "total": roll.total,
        "notation": roll.notation,
        "label": label,
        "dice": [{"sides": die.sides, "face": die.value, "kept": die.kept} for die in roll.dice],
        "modifiers": [{"name": each.name, "amount": each.amount} for each in roll.modifiers],
        "dropped": dropped,
    }


def roll_in_words(roll: Roll, label: str = "") -> str:
    return f"{label}{': ' if label else ''}{roll.notation} = {roll.total}"


def _label(label: str) -> str:
    return format_html('<span class="chip-label">{}</span> ', label) if label else ""


def _face(die: Die) -> tuple[str, str, str]:
    classes = "face" if die.kept else "face dropped"
    if die.success:
        classes += " success"
    spoken = format_html('<span class="unseen">{}</span>', ", " if die.kept else " dropped, ")
    return classes, f"{die.shown}!" if die.exploded else die.shown, spoken
