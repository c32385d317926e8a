"""What a GM has still to do before a campaign's first turn is published."""

from typing import Any

from django import template

from engine.commands.quests import steered
from games.reads.posts import Page
from games.reads.reader import Reader

register = template.Library()


@register.filter
def is_just_begun(reader: Reader, page: Page) -> bool:
    """Whether a GM has the whole game thread on this page, and no turn has been posted in it."""
    is_whole = not (page.has_earlier or page.has_later)
    return (
        reader.viewer.is_gm
        and reader.state.is_running
        and is_whole
        and not any(e.row.is_turn for e in page.posts)
    )


@register.filter
def is_a_quest(reader: Reader) -> bool:
    return steered(reader.state) is not None


@register.filter
def first_steps(reader: Reader) -> dict[str, Any]:
    state = reader.state
    others = [each for each in state.party() if not state.is_gm(each.member)]
    return {
        "hero": steered(state),
        "joined": [each.name for each in others if not each.unclaimed],
        "unclaimed": [each for each in state.party() if each.unclaimed],
    }
