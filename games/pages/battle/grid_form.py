"""The form behind the map editor. Painting only types into its fields, so it works without JavaScript too."""

import re
from collections.abc import Sequence
from io import BytesIO
from typing import Any

from django import forms
from django.http import HttpRequest
from PIL import Image

from accounts.forms.editing import EditForm
from accounts.models import User
from engine.mechanics.grid.tokens import fits
from engine.reading.grids import read_grid
from engine.refusal import Refusal
from engine.squares import block, is_square, square_of, squares_in
from engine.world.grid import DOOR, FLOOR, MAX_SIDE, OPEN_DOOR, ROUGH, WALL, Backdrop, Grid
from engine.world.prepared import GridEntry
from games.models import Picture
from games.pages.campaign_page import posted
from games.pages.world.form import lines_of, short_text, tick
from games.rendering.board.board import Token
from games.rendering.board.shapes import blocks_of
from games.writes.pictures import upload_picture

BLANK = Grid(20, 14, FLOOR * 20 * 14, fog=True)
UNNAMED = "The battlefield"
PARTS = {"walls": WALL, "doors": DOOR, "open_doors": OPEN_DOOR, "difficult": ROUGH}


def _side(label: str) -> forms.IntegerField:
    too_large = f"A battle map may be {MAX_SIDE} squares each way."
    return forms.IntegerField(
        label=label, min_value=1, max_value=MAX_SIDE, error_messages={"max_value": too_large}
    )


def _pixels(label: str, **options: Any) -> forms.FloatField:
    return forms.FloatField(label=label, required=False, max_value=100_000, **options)


def listed(text: str) -> list[str]:
    return re.sub(r"\s*(?:[-–:]|\bto\b)\s*", ":", text).replace(",", " ").replace(";", " ").split()


class GridForm(EditForm):
    name = short_text("Name of the place", UNNAMED, required=False, help_text="It becomes a room.")
    width, height = _side("Columns"), _side("Rows")
    entry = short_text("Way in", "A1", required=False, help_text="The party arrives near this square.")
    fog = tick("Fog", "Players see only what their characters have seen.")
    with_party = tick("Bring the party here when I save")
    walls = lines_of("Walls", "C1:C5, D5")
    doors = lines_of("Shut doors", "C3")
    open_doors = lines_of("Open doors", "H4")
    difficult = lines_of("Difficult ground", "A5:B6")
    upload = forms.FileField(
        label="Picture", required=False, widget=forms.FileInput({"accept": "image/*"}), allow_empty_file=True
    )
    picture = forms.RegexField("^[0-9a-f]{32}$", required=False, widget=forms.HiddenInput)
    no_picture = tick("Take the picture away")
    square = _pixels("Pixels to a square", min_value=1, help_text="Leave it empty to fit the columns.")
    left = _pixels("A1 from the left", min_value=-100_000)
    top = _pixels("A1 from the top", min_value=-100_000)

    def __init__(
        self, request: HttpRequest, grid: Grid | None, tokens: Sequence[Token], without: Sequence[str]
    ) -> None:
        """`without` names the fields that this map has no use for."""
        self.grid, self.tokens = grid or BLANK, tokens
        super().__init__(**posted(request), initial=self._present_values())
        for name in without:
            del self.fields[name]
        for each in tokens:
            field = self.fields[f"token-{each.character}"] = short_text(each.name, required=False)
            field.widget.attrs |= {"data-token": each.character, "size": 4, "autocapitalize": "characters"}

    def _present_values(self) -> dict[str, Any]:
        grid, backdrop = self.grid, self.grid.backdrop
        values: dict[str, Any] = {name: getattr(grid, name) for name in ("width", "height", "fog", "entry")}
        values |= {name: ", ".join(map(str, blocks_of(grid, kind))) for name, kind in PARTS.items()}
        if backdrop:
            values |= {name: getattr(backdrop, name) for name in ("picture", "square", "left", "top")}
        return values | {f"token-{each.character}": each.at for each in self.tokens}

    def token_fields(self) -> list[forms.BoundField]:
        return [self[f"token-{each.character}"] for each in self.tokens]

    def clean(self) -> None:
        for name in PARTS:
            try:
                for each in listed(self.cleaned_data.get(name, "")):
                    squares_in(each)
            except Refusal as refusal:
                self.add_error(name, str(refusal))

    def moved_tokens(self) -> dict[int, str]:
        """One that was left where it is may be painted over, and then steps aside."""
        typed = ((each, self.cleaned_data[f"token-{each.character}"].upper()) for each in self.tokens)
        return {each.character: at for each, at in typed if at != each.at}

    def unmoved_tokens(self, grid: Grid) -> dict[int, str]:
        """Those that were left where the page put them, and still have room there."""
        moved = self.moved_tokens()
        sizes = {each.character: each.size for each in self.tokens}
        taken = {e for key, at in moved.items() if is_square(at) for e in block(square_of(at), sizes[key])}
        left = (each for each in self.tokens if each.at and each.character not in moved)
        return {each.character: each.at for each in left if fits(grid, square_of(each.at), each.size, taken)}

    def typed_grid(self, user: User, campaign_id: int) -> Grid:
        typed = self.cleaned_data
        parts: dict[str, Any] = {name: listed(typed[name]) for name in PARTS}
        entry = GridEntry(typed["width"], typed["height"], fog=typed["fog"], entry=typed["entry"], **parts)
        grid, key = read_grid(entry), "" if typed["no_picture"] else typed["picture"]
        if typed["upload"]:
            key = upload_picture(user, campaign_id, typed["upload"]).key
        if not key:
            return grid
        square = typed["square"] or max(_width_of(campaign_id, key) / grid.width, 1)
        backdrop = Backdrop(key, square, typed["left"] or 0, typed["top"] or 0)
        return Grid(grid.width, grid.height, grid.ground, grid.fog, backdrop, grid.entry)


def _width_of(campaign_id: int, key: str) -> int:
    row = Picture.objects.filter(campaign=campaign_id, key=key).first()
    return Image.open(BytesIO(row.webp)).width if row else 0
