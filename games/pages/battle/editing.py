"""The GM's map editor: for a room, for a campaign that has no room yet, and for a stage."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from msgspec.structs import replace

from accounts.access import SignedInRequest
from engine.mechanics.grid.tokens import MAX_SIZE
from engine.names import name_key
from engine.reading.grids import read_grid
from engine.refusal import Refusal
from engine.world.character import SQUARES
from engine.world.prepared import CharacterEntry
from games.pages.battle.grid_form import BLANK, UNNAMED, GridForm
from games.pages.battle.lining_up import lined_up
from games.pages.campaign_page import form_page, gm_page, tell, tell_outcome
from games.pages.confirming import confirm
from games.reads.boards import version_of
from games.reads.reader import Reader
from games.reads.stages import one_stage
from games.rendering.board.board import Board, Token, token_of
from games.rendering.board.shapes import whole
from games.rendering.board.svg import board_svg, ground_address, with_faces
from games.writes import grids

SAVED = "The map is saved."


@gm_page
def maps_page(request: SignedInRequest, reader: Reader) -> HttpResponse:
    state, at = reader.state, (request.user, reader.campaign.pk)
    # A first map that is sent after someone has made a room comes back with all that was painted.
    if state.rooms and request.method != "POST":
        occupied = {each.room for each in state.party()}
        rooms = [(each, state.screen.grids.get(key), key in occupied) for key, each in state.rooms.items()]
        rooms.sort(key=lambda each: (not each[2], not each[1]))
        return render(request, "games/battle/maps.html", {"reader": reader, "rooms": rooms})
    form = GridForm(request, None, [*lined_up(BLANK, [token_of(e) for e in state.cast()])], ["with_party"])

    def save(name: str, **_: object) -> str:
        grid = form.typed_grid(*at)
        room = grids.start_map(*at, name or UNNAMED, grid, form.unmoved_tokens(grid) | _placed(form))
        return reverse("room_grid", args=[reader.campaign.pk, room])

    return _editor(request, reader, form, save, title="A first battle map", is_first=True)


@gm_page
def room_grid(request: SignedInRequest, reader: Reader, room_id: int) -> HttpResponse:
    state, at = reader.state, (request.user, reader.campaign.pk)
    if room_id not in state.rooms:
        raise Http404("There is no such room. It may have been removed.")
    grid, here = state.screen.grids.get(room_id), [each for each in state.cast() if each.room == room_id]
    is_party_away = state.party() and all(each.is_npc for each in here)
    unused = ["name"] if is_party_away else ["name", "with_party"]
    form = GridForm(request, grid, [token_of(each) for each in here], unused)

    def save(with_party: bool = False, **_: object) -> str:
        grids.set_grid(*at, room_id, form.typed_grid(*at), _placed(form), with_party=with_party)
        return request.path

    removal = grid and reverse("remove_grid", args=[reader.campaign.pk, room_id])
    return _editor(request, reader, form, save, room_id, title=state.rooms[room_id].name, removal=removal)


@gm_page
def remove_grid(request: SignedInRequest, reader: Reader, room_id: int) -> HttpResponse:
    if request.method == "POST" and room_id in reader.state.screen.grids:
        effects = [
            "Its walls, doors and difficult ground are deleted, with what the players have seen of them.",
            "The room stays, with everyone in it. Turn posts keep the map as it was.",
        ]
        back = reverse("room_grid", args=[reader.campaign.pk, room_id])
        confirm(request, "Take the battle map away?", effects, button="Take it away", back=back)
        tell_outcome(request, lambda: _remove(request, reader, room_id))
    return redirect("battle_maps", reader.campaign.pk)


def _remove(request: SignedInRequest, reader: Reader, room: int) -> str:
    grids.set_grid(request.user, reader.campaign.pk, room, None)
    return "The map is taken away."


@gm_page
def stage_grid(request: SignedInRequest, reader: Reader, stage_id: int) -> HttpResponse:
    stage, at = one_stage(reader, stage_id), (request.user, reader.campaign.pk)
    wanted = name_key(request.GET.get("room", ""))
    room = next((each for each in stage.rooms if wanted in ("", name_key(each.name))), None)
    if stage.rooms and room is None:
        raise Http404("The stage has no such room. It may have been removed.")
    waiting = grids.waiting_in(stage, room.name if room else "")
    tokens = [_waiting(number, each) for number, each in waiting.items()]
    try:
        grid = read_grid(room.grid) if room and room.grid else None
    except Refusal as refusal:
        raise Http404(f"The stage's map cannot be read. {refusal}") from refusal
    form = GridForm(request, grid, tokens, ["with_party", "name"] if room else ["with_party"])

    def save(name: str = "", **_: object) -> str:
        name = room.name if room else name or UNNAMED
        squares = {-1 - n: e for n, e in form.moved_tokens().items()}
        grids.set_stage_grid(*at, stage_id, name, form.typed_grid(*at), squares)
        return f"{request.path}?{urlencode({'room': name})}"

    title = f"{room.name}, in {stage.name}" if room else f"A battle map for {stage.name}"
    return _editor(request, reader, form, save, title=title, stage=stage, stage_id=stage_id)


def _waiting(number: int, entry: CharacterEntry) -> Token:
    """It is no character yet, so its number is below any character's."""
    size = min(max(entry.stats.get(SQUARES, 1), 1), MAX_SIZE)
    name = f"{entry.name} ×{entry.count}" if entry.count > 1 else entry.name
    return Token(-1 - number, name, entry.at.upper(), size, is_unseen=entry.hidden)


def _placed(form: GridForm) -> dict[int, str]:
    return {key: at for key, at in form.moved_tokens().items() if at}


def _editor(
    request: SignedInRequest,
    reader: Reader,
    form: GridForm,
    save: Callable[..., str],
    room: int = 0,
    **context: Any,
) -> HttpResponse:
    def write(**answers: object) -> HttpResponse:
        address = save(**answers)
        tell(request, SAVED)
        return redirect(f"{address}#main")

    # Whoever stands over the fallen is drawn on top.
    tokens = tuple(sorted(form.tokens, key=lambda each: not each.is_down))
    board = Board(room, context["title"], form.grid, tokens, is_true=True)
    picture = ground_address(reader.campaign.pk, board, f"v={version_of(board.grid)}") if room else ""
    drawing = board_svg(board, whole(board.grid), 34, picture)
    context |= {
        "reader": reader,
        "board": replace(board, name="The map"),
        "drawing": with_faces(drawing, reader.campaign.pk, reader.state.characters),
    }
    return form_page(request, "games/battle/editor.html", form, write, **context)
