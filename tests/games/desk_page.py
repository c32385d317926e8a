"""The desk's page and the turn post, read as a GM reads them."""

from selectolax.lexbor import LexborHTMLParser

from tests.games.browser_form import form_on


def press(person, button="save", page="desk/", expect=200, **typed):
    """Sends the whole form, as a browser does."""
    return form_on(person, page, "Publish").send(expect, do=button, **typed)


def fields_on(person, page="desk/"):
    return {name: values[0] for name, values in form_on(person, page, "Publish").fields.items()}


def text_of(node):
    return " ".join(node.text(separator=" ").split())


def rows_on(page):
    """Of those who play: each name, with its lines and its narration."""
    return [
        (
            row.attrs["aria-label"],
            [text_of(line) for line in row.css(".desk-outcome .line")],
            text_of(row.css_first("textarea")),
        )
        for row in LexborHTMLParser(page.text).css("#rows > .desk-row")
        if row.css_first('[value^="up:"]')
    ]


def rows_of_post(post):
    rows = []
    for deed in LexborHTMLParser(post["html"]).css("section.deed:has(.deed-head)"):
        name, lines = text_of(deed.css_first(".deed-head b")), [text_of(line) for line in deed.css(".line")]
        for part in deed.css(".told"):
            part.decompose()
        rows.append((name, lines, text_of(deed)))
    return rows


def unsent(person):
    return person.open("game/unsent/").json()["text"]
