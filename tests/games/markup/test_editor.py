"""The toolbar, shortcuts, uploads and name suggestions, in a browser."""

import pytest
from playwright.sync_api import expect

PICTURE = {"name": "map.png", "mimeType": "image/png", "buffer": b"picture bytes"}
HAND_OVER_PICTURE = """(area, type) => {
  const data = new DataTransfer();
  data.items.add(new File(["picture bytes"], "map.png", {type: "image/png"}));
  const options = {bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data};
  area.dispatchEvent(type === "paste" ? new ClipboardEvent(type, options) : new DragEvent(type, options));
}"""


def test_each_button_wraps_the_selection(editor):
    editor.once("dialog", lambda asking: asking.accept(" Bo "))
    area = editor.locator("textarea")
    for name, expected in {
        "Bold": "[b]a[/b]",
        "Italic": "[i]a[/i]",
        "Underline": "[u]a[/u]",
        "Strike through": "[s]a[/s]",
        "Link": "[url=]a[/url]",
        "Quote": "[quote]a[/quote]",
        "List": "[list]\n[*]a\n[/list]",
        "Spoiler": "[spoiler]a[/spoiler]",
        "OOC": "[ooc]a[/ooc]",
        "Private": "[private=Bo]a[/private]",
        "Roll": "[[a]]",
        "Action": "[action]a[/action]",
    }.items():
        area.fill("a")
        area.select_text()
        editor.get_by_role("button", name=name, exact=True).click()
        expect(area).to_have_value(expected)


def test_a_shortcut_can_be_undone_or_pressed_again(editor):
    area = editor.locator("textarea")
    editor.keyboard.type("run")
    for key, expected in [("a", "run"), ("b", "[b]run[/b]"), ("z", "run"), ("i", "[i]run[/i]"), ("i", "run")]:
        editor.keyboard.press(f"Control+{key}")
        expect(area).to_have_value(expected)
    editor.keyboard.press("Control+k")
    editor.keyboard.type("/a")
    expect(area).to_have_value("[url=/a]run[/url]")


def test_control_enter_presses_the_primary_button(editor):
    editor.keyboard.press("Control+Enter")
    editor.wait_for_url("**/posted?*do=post")


def test_the_toolbar_is_one_tab_stop_with_arrow_keys(editor):
    for key in ("Shift+Tab", "ArrowLeft", "ArrowLeft", "Enter"):
        editor.keyboard.press(key)
    editor.keyboard.type("2d6")
    expect(editor.locator("textarea")).to_have_value("[[2d6]]")


def test_the_toolbar_fits_a_small_phone(editor):
    editor.set_viewport_size({"width": 320, "height": 600})
    assert editor.evaluate("document.documentElement.scrollWidth") == 320


def test_an_editor_swapped_in_later_works_and_announces_its_changes(editor):
    editor.evaluate("""() => {
      const form = document.querySelector("form");
      form.innerHTML = form.innerHTML;
      form.querySelector(".toolbar").hidden = true;
      form.addEventListener("input", (event) => (document.title = event.target.value));
      form.dispatchEvent(new Event("htmx:load", {bubbles: true}));
    }""")
    editor.get_by_role("button", name="Bold").click()
    expect(editor).to_have_title("[b][/b]")


@pytest.mark.parametrize("way", ["button", "paste", "drop"])
def test_a_picture_is_uploaded_and_inserted(editor, way):
    editor.route("**/upload", lambda route: route.fulfill(json={"url": "/p/1.webp"}))
    with editor.expect_request("**/upload") as sent:
        if way == "button":
            with editor.expect_file_chooser() as chooser:
                editor.get_by_role("button", name="Picture").click()
            chooser.value.set_files(PICTURE)
        else:
            editor.locator("textarea").evaluate(HAND_OVER_PICTURE, way)
    expect(editor.locator("textarea")).to_have_value("[img]/p/1.webp[/img]")
    assert 'name="picture"' in sent.value.post_data
    assert "TOKEN" in sent.value.post_data


@pytest.mark.parametrize(
    ("answer", "shown"),
    [({"json": {"detail": "Too large."}}, "Too large."), ({"body": "<h1>No</h1>"}, "could not be uploaded")],
)
def test_a_refused_picture_says_why(editor, answer, shown):
    editor.route("**/upload", lambda route: route.fulfill(status=413, **answer))
    editor.set_input_files(".editor-file", PICTURE)
    expect(editor.get_by_role("status")).to_contain_text(shown)
    expect(editor.locator("textarea")).to_have_value("")


def test_typing_an_at_sign_offers_names(editor):
    editor.keyboard.type("@b")
    expect(editor.get_by_role("option")).to_have_text(["Old Bo", "bob"])
    editor.keyboard.type("\n@b")
    editor.keyboard.press("ArrowDown")
    editor.keyboard.press("Tab")
    editor.keyboard.type("@")
    editor.get_by_role("option", name="Ash").click()
    expect(editor.locator("textarea")).to_have_value('@"Old Bo" @bob @Ash ')


def test_names_are_not_offered_in_addresses_or_rolls_or_after_escape(editor):
    for typed in ("me@a", " [[1d6+@a"):
        editor.keyboard.type(typed)
        expect(editor.get_by_role("listbox")).to_have_count(0)
    editor.keyboard.type("]] @a")
    editor.keyboard.press("Escape")
    expect(editor.get_by_role("listbox")).to_have_count(0)
