"""The faces of a roll in its chip. A very large roll gets a summary, and a link to its faces."""

import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from engine.dice.outcome import Die

MOST_FACES = 40


def faces_key(values: Iterable[int]) -> str:
    """Names a roll among those of its post, without telling how many a reader cannot see."""
    return f"{zlib.crc32(' '.join(map(str, values)).encode()):x}"


def faces_html(dice: Sequence[Die]) -> SafeString:
    return mark_safe("".join(map(_face_html, dice)))


def summary_html(dice: Sequence[Die], post: tuple[int, int] | None) -> SafeString:
    """`post` is the campaign and the post whose page lists every face."""
    values = [die.value for die in dice]
    counts = {
        "exploded": sum(die.exploded for die in dice),
        "rerolled": sum(die.rerolled for die in dice),
        "dropped": sum(not (die.kept or die.rerolled) for die in dice),
    }
    parts = [f"{len(dice):,} dice, from {min(values):,} to {max(values):,}"]
    summary = ", ".join(parts + [f"{count:,} {what}" for what, count in counts.items() if count])
    if post is None:
        return format_html("{}", summary)
    address = reverse("post_dice", args=post)
    return format_html('{} · <a href="{}?roll={}">every die</a>', summary, address, faces_key(values))


@lru_cache(maxsize=1024)
def _face_html(die: Die) -> SafeString:
    marks = {
        "dropped": not die.kept,
        "success": die.success,
        "failure": die.failure,
        "critical": die.critical,
        "fumble": die.fumble,
    }
    names = "".join(f" {name}" for name, applies in marks.items() if applies)
    shown = f"{die.shown}!" if die.exploded else die.shown
    return format_html('<span class="face{}">{}<span class="unseen">{}, </span></span>', names, shown, names)
