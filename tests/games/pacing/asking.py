"""What the tests of seats and deadlines ask of a table."""

from datetime import datetime

from games.models import Notice
from tests.games.table import words

DAY = 86400


def pace(table, **schedule):
    return table.gm.call("put", "schedule/", schedule)


def deadline(table):
    due = table.gm.get("schedule/")["deadline"]
    return due and datetime.fromisoformat(due)


def place(table):
    return table.row.turn, table.gm.get("")["phase"]


def told(person, kind):
    return list(
        Notice.objects.filter(user=person.user, kind=kind).order_by("pk").values_list("text", flat=True)
    )


def plans(person, character=None, **body):
    return person.call("patch", f"characters/{character or person.character}/absence/", body)


def missed(table):
    return [seat["missed"] for member in table.gm.get("members/")["results"] for seat in member["seats"]]


def line(person):
    return [(each["user"], each["stage"]) for each in person.get("applications/")["results"]]


def apply(table, name, **sheet):
    person, body = table.person(name), {"name": name.title(), **sheet}
    person.application = person.call("post", "characters/", body, expect=202)["application"]
    return person


def cast(table):
    return [each["name"] for each in table.gm.get("characters/")["results"] if not each["retired"]]


def roles(table):
    return {each["name"]: each["role"] for each in table.ash.get("members/")["results"]}


def seat_news(table):
    posts = table.passer_by.posts()
    return [words(each["html"]) for each in posts if each["author"] is None and not each["is_turn"]]
