"""A roll as a chip: its total and faces, opening to show the rest."""

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from engine.dice import Die, Roll
from games.rendering.pieces import ShownRoll

FACES_ON_SHOW = 10


def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−")


def chip(roll: Roll, label: str = "", *, mark: str = "", dropped: bool = False) -> SafeString:
    """`mark` is a few words that stay in sight, such as "added in an edit"."""
    faces = format_html_join("", '<span class="{}">{}{}</span>', (_face(die) for die in roll.dice))
    is_bare_die = len(roll.dice) == 1 and roll.dice[0].shown == str(roll.total)
    few = len(roll.dice) <= FACES_ON_SHOW and not is_bare_die
    details = [f"{each.name} {signed(each.amount)}" for each in roll.modifiers]
    return format_html(
        '<span class="chip{}" tabindex="0">{}<span class="chip-notation">{}</span> {}'
        '<span class="unseen"> totals </span><b class="chip-total">{}</b>{}'
        '<span class="chip-more"> {}{}</span></span>',
        " dropped" * dropped,
        _label(label),
        roll.notation,
        faces if few else "",
        f"{roll.total:,}".replace("-", "−"),
        format_html(' <span class="chip-mark">{}</span>', mark) if mark else "",
        "" if few else faces,
        " · ".join([*details, "rolled by the server"]),
    )


def unrolled_chip(notation: str, label: str) -> SafeString:
    return format_html(
        '<span class="chip unrolled">{}<span class="chip-notation">{}</span> '
        '<span class="chip-mark">rolls when you post</span></span>',
        _label(label),
        notation,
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
    classes = "face" + " dropped" * (not die.kept) + " success" * bool(die.success)
    spoken = format_html('<span class="unseen">{}</span>', ", " if die.kept else " dropped, ")
    return classes, die.shown + "!" * die.exploded, spoken
