"""Takes the README's picture: `python -m benchmarks.readme_picture`.

It starts a demo site, plays the turn that the demo invites a visitor to play, and puts two screenshots
side by side. The dice are really rolled, so each run tells a different turn.
"""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont
from playwright.sync_api import Locator, Page, sync_playwright

PICTURE = Path(__file__).parents[1] / "docs" / "turn.png"
CAPTIONS = "1. You write, and it is read as a move", "2. The turn is told as a story"
PAPER, ACCENT = "#fbf8f1", "#8a3324"
SCALE, MARGIN, CAPTION_HEIGHT, COLOURS = 1.5, 36, 66, 96


@contextmanager
def demo_site() -> Iterator[str]:
    """Runs a demo site, and yields all that it printed as it started."""
    with TemporaryDirectory() as folder:
        command = [str(Path(sys.executable).with_name("turnpost")), "up", "--demo", "--port", "0"]
        with subprocess.Popen(
            [*command, "--data", f"{folder}/data"], stdout=subprocess.PIPE, text=True
        ) as site:
            try:
                printed = ""
                for line in site.stdout or ():
                    printed += line
                    if "Turnpost is up at" in line:
                        break
                yield printed
            finally:
                site.terminate()


def found(pattern: str, printed: str) -> str:
    match = re.search(pattern, printed)
    if not match:
        sys.exit(f"The demo did not print {pattern!r}. It printed:\n{printed}")
    return match[1]


def shot_from(page: Page, top: Locator, bottom: Locator) -> Image.Image:
    """Photographs the page from the top of one element to the bottom of another, as wide as the first."""
    page.evaluate("scrollTo(0, 0)")
    first, last = top.bounding_box(), bottom.bounding_box()
    assert first
    assert last
    first["height"] = last["y"] + last["height"] - first["y"] + 4
    first["x"], first["width"] = first["x"] - 4, first["width"] + 8
    return Image.open(BytesIO(page.screenshot(clip=first, full_page=True)))


def play_a_turn(printed: str) -> tuple[Image.Image, Image.Image]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))
        player, gm = (
            browser.new_page(viewport={"width": 620, "height": 900}, device_scale_factor=SCALE) for _ in "12"
        )
        player.goto(found(r"Try: .*\s+(http\S+)", printed))
        box = player.get_by_label("Your post")
        box.evaluate("box => box.rows = 2")
        box.fill(found(r"Try: (.*)", printed))
        player.locator(".reading-moves input:checked").wait_for()
        writing = shot_from(player, player.locator("#battle"), player.locator(".reading-panel"))
        player.get_by_role("button", name="Post", exact=True).click()

        gm.goto(found(r"as the GM: (\S+)", printed))
        gm.get_by_role("link", name="GM", exact=True).click()
        gm.get_by_role("button", name="Close the turn and draft it").click()
        gm.get_by_text("The draft is ready").wait_for()
        gm.get_by_role("button", name="Publish").click()

        turn = player.locator(".turn-post").nth(1)
        turn.wait_for()
        return writing, shot_from(player, turn, turn)


def side_by_side(shots: tuple[Image.Image, Image.Image]) -> Image.Image:
    width = sum(each.width + MARGIN for each in shots) + MARGIN
    picture = Image.new(
        "RGB", (width, max(each.height for each in shots) + CAPTION_HEIGHT + 2 * MARGIN), PAPER
    )
    font = ImageFont.truetype(str(files("fontpkg_literata") / "files" / "Literata[opsz,wght].ttf"), 36)
    left = MARGIN
    for caption, shot in zip(CAPTIONS, shots, strict=True):
        ImageDraw.Draw(picture).text((left + 6, MARGIN), caption, ACCENT, font)
        picture.paste(shot, (left, MARGIN + CAPTION_HEIGHT))
        left += shot.width + MARGIN
    return picture


if __name__ == "__main__":
    with demo_site() as output:
        side_by_side(play_a_turn(output)).quantize(COLOURS, Image.Quantize.FASTOCTREE).save(
            PICTURE, optimize=True
        )
    print(f"Wrote {PICTURE}, of {PICTURE.stat().st_size // 1000} kB.")
