"""Short ways to use the world's forms and read its sheets."""

from tests.games.table import words


def send(person, path, form, /, expect=200, once=None, **fields):
    """Gives the words of the page that comes back."""
    named = {f"{form}-{name}": value for name, value in fields.items()}
    named |= {"once": once} if once else {}
    return words(person.submit(path, expect, form=form, **named).text)


def sheet(person, character=None):
    return person.get(f"characters/{character or person.character}/")


def health(person):
    return sheet(person)["meters"]["health"]["value"]


def names(person, path):
    return [each["name"] for each in person.get(path)["results"]]


def last_post(person):
    return words(person.posts()[-1]["html"])


def adjust(gm, *lines, **more):
    return gm.call("post", "adjustments/", {"consequences": lines, **more})
