"""Applies a change of name to the rows outside the log that contain it."""

import html
import json
from typing import Any

from django.db.models import Q

from engine.events import log
from engine.history.renaming.erasing import may_hold
from engine.history.renaming.replacement import Replacement
from engine.history.renaming.short_forms import with_short_forms
from engine.history.renaming.typed_actions import move_of
from engine.turn.rulings import action_key
from engine.world.move import Move
from engine.world.state import State
from games.appending.notices import correct_channel
from games.appending.writer import Writer
from games.broker.worker_calls import redraft
from games.models import (
    Application,
    ChannelMessage,
    Desk,
    Fragment,
    Notice,
    Post,
    Receipt,
    StandingOrder,
    Trial,
)


def follow_in_orders(writer: Writer, before: State, change: Replacement) -> None:
    """Rewrites the name in standing orders, so that each still means the same move."""
    for order in StandingOrder.objects.filter(campaign=writer.campaign):
        meant = move_of(before, order.character, order.text)

        def works(text: str, character: int = order.character, meant: Move | None = meant) -> bool:
            return meant is None or move_of(writer.state, character, text) == change.in_struct(meant)

        text = with_short_forms(change, order.text, lambda each, typed: each.in_text(typed), works)
        if text != order.text:
            order.text = text
            order.save()


def follow_on_desk(writer: Writer, before: State, change: Replacement) -> None:
    """Rewrites the name in the desk's rulings, and keeps each ruling attached to its action."""
    for desk in Desk.objects.filter(campaign=writer.campaign):
        rulings = json.loads(desk.rulings)
        changed = change.in_json(rulings)
        for character, row in changed.get("rows", {}).items():
            if row.get("action") == action_key(before, int(character)):
                row["action"] = action_key(writer.state, int(character))
        if changed != rulings:
            desk.rulings = json.dumps(changed)
        desk.revision, desk.draft, desk.draft_key = desk.revision + 1, "", ""
        desk.problem = change.in_text(desk.problem)
        desk.save()
    if writer.state.is_running:
        redraft(writer.campaign)


def erase_from_rows(writer: Writer, change: Replacement) -> None:
    campaign = writer.campaign
    for rows in (
        Notice.objects.filter(campaign=campaign),
        ChannelMessage.objects.filter(webhook__campaign=campaign),
    ):
        for key, text in rows.exclude(text="").values_list("pk", "text"):
            if change.is_in(text):
                rows.filter(pk=key).update(text=change.in_text(text))
    for application in Application.objects.filter(campaign=campaign):
        application.character = _in_sheet(application.character, change)
        application.earlier_characters = [_in_sheet(each, change) for each in application.earlier_characters]
        application.save()
    for trial in Trial.objects.filter(campaign=campaign):
        if _is_in_json(
            [trial.stage, trial.orders, trial.problem, json.loads(trial.findings or "{}")], change
        ):
            trial.delete()
    users = [each.user_id for each in writer.roster.members.values()]
    for receipt in Receipt.objects.filter(Q(campaign=campaign) | Q(campaign=None, user__in=users)):
        if _is_in_json(receipt.answer, change):
            receipt.answer = _blanked(receipt.answer, change)
            receipt.save()


def _in_sheet(stored: str, change: Replacement) -> str:
    return log.encode(change.in_json(json.loads(stored))) if may_hold(stored, change.old) else stored


def correct_sent_turns(writer: Writer, change: Replacement) -> None:
    """Queues corrections of the Discord messages with the name. Call it while the posts still have it."""
    turns = Post.objects.filter(campaign=writer.campaign, campaign__webhook__is_gone=False, is_turn=True)
    shown = Fragment.objects.filter(campaign=writer.campaign, audience=None, post__in=turns.values("seq"))
    rows = shown.values_list("post", "html").iterator()
    is_title = change.is_in(writer.state.title)
    for post in sorted({post for post, text in rows if is_title or change.is_in(html.unescape(text))}):
        correct_channel(writer, post)


def _is_in_json(plain: Any, change: Replacement) -> bool:
    return bool(_blanked(plain, change) != plain)


def _blanked(plain: Any, change: Replacement) -> Any:
    """Blanks each string that has the name. It may be HTML or a URL, where replacing it is unsafe."""
    if isinstance(plain, dict):
        return {key: _blanked(each, change) for key, each in plain.items() if not change.is_in(key)}
    if isinstance(plain, list):
        return [_blanked(each, change) for each in plain]
    return "" if isinstance(plain, str) and change.is_in(html.unescape(plain)) else plain
