"""Picking a move from a form, which types it into the post."""

import re

from django.http import HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render

from accounts.access import SignedInRequest
from engine.moves.arguments import rule_named
from engine.moves.entry_move import ALL_TARGETS
from engine.moves.everywhere import Pass
from engine.reading.composer import available_moves
from engine.reading.move_writing import move_text
from engine.refusal import Refusal
from games.pages.campaign_page import members_page
from games.pages.move_list import MoveGroup, grouped
from games.reads.reader import Reader

_ACTION = re.compile(r"\[action\](?:(?!\[action\]).)*?\[/action\]", re.I | re.S)


def offers(reader: Reader, speaker: str) -> list[MoveGroup]:
    """Passing has a button of its own."""
    own = reader.own_characters
    character = (
        int(speaker) if re.fullmatch("[0-9]{1,9}", speaker) else own[0].id if own and not speaker else 0
    )
    try:
        found = available_moves(reader.state, reader.member, character)
    except Refusal:
        return []
    return grouped(reader.state, [each for each in found if each.name != Pass.name])


def with_move(reader: Reader, data: QueryDict) -> str:
    """The post's text with the picked move as its action, in place of any that it had."""
    name = data.get("move", "")
    prefix = f"move-{name}-"
    arguments = {key.removeprefix(prefix): data.get(key, "") for key in data if key.startswith(prefix)}
    if others := data.getlist(f"also-{name}"):
        arguments |= _as_targets(reader, name, [arguments.get(ALL_TARGETS[0], ""), *others])
    action = f"[action]{move_text(reader.state, name, arguments)}[/action]"
    text, replaced = _ACTION.subn(lambda _: action, data.get("text", ""), count=1)
    return text if replaced else f"{text.rstrip()}\n\n{action}".lstrip()


def _as_targets(reader: Reader, move: str, ticked: list[str]) -> dict[str, str]:
    names = [each for each in dict.fromkeys(ticked) if each]
    rule = rule_named(reader.state, move)
    if len(names) > (most := sum(each.name in ALL_TARGETS for each in rule.parameters)):
        raise Refusal(f"The move {rule.called} can be aimed at {most} at most.")
    return dict(zip(ALL_TARGETS, names, strict=False))


@members_page
def moves(request: SignedInRequest, reader: Reader) -> HttpResponse:
    if request.method != "POST":
        return render(request, "games/moves.html", {"offers": offers(reader, request.GET.get("speaker", ""))})
    try:
        return JsonResponse({"text": with_move(reader, request.POST)})
    except Refusal as refusal:
        return JsonResponse({"detail": str(refusal)}, status=400)
