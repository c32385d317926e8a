"""Whatever the GM does at the desk, its page shows the rows, the order and the numbers that are published."""

import random
from types import SimpleNamespace

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.games.browser_form import form_on
from tests.games.desk_page import press, rows_of_post, rows_on, text_of, unsent

# The meter that a consequence changes, and actions with {} for a foe.
GAMES = {
    "icrpg": ("hp", ["attack {}", "shout; attack {}", "recover", "check wis listen", "pass"]),
    "forge": ("vitality", ["attack {}", "duck, then attack {}", "sing"]),
    "units": ("strain", ["task leap", "soul 2 glow; creep up", "wave to {}", "pass"]),
}
PRESSES = 4


class Game:
    def __init__(self, table, ruleset, seed):
        self.table, self.gm, self.random = table, table.gm, random.Random(seed)
        self.meter, self.actions = GAMES[ruleset]
        self.cast = {
            name: self.gm.call("post", "characters/", {"name": name})["id"] for name in ("Ash", "Bo", "Cy")
        }
        self.cast |= {name: self.gm.add_npc(name) for name in ("Rat", "Rat 2")}
        self.written = []
        bat = self.gm.add_npc("Bat")
        self.gm.call("patch", f"npcs/{bat}/", {"tactic": self.actions[0].format("Bo")})

    def split_the_party(self):
        body = {"name": f"Cellar {self.table.row.turn}", "characters": [self.cast["Cy"], self.cast["Rat 2"]]}
        self.gm.call("post", "scenes/", body)
        self.cellar = self.gm.get("scenes/")["results"][-1]["id"]

    def declare(self):
        """One whose action was held keeps it. The dice may have put someone past acting."""
        waiting = {
            row["name"] for row in self.gm.get(f"turns/{self.table.row.turn}/")["rows"] if row["action"]
        }
        for name in self.random.sample(list(self.cast), len(self.cast)):
            foe = {"Ash": "Rat 1", "Bo": "Rat", "Cy": "Rat 2", "Rat": "Ash", "Rat 2": "Cy"}[name]
            text = f"[action]{self.random.choice(self.actions).format(foe)}[/action]"
            if name not in waiting:
                self.gm.call(
                    "post", "posts/", {"text": text, "character": self.cast[name]}, expect=(201, 400)
                )

    def work_at_the_desk(self, button):
        """Types in one row, and presses one of its buttons."""
        page = self.gm.open("desk/")
        fields = form_on(self.gm, page, "Publish").fields
        key = self.random.choice(fields["row"])
        self.written.append(f"Tale{len(self.written)}.")
        typed = {f"text-{key}": f"{fields[f'text-{key}'][0]} {self.written[-1]}"}
        typed[f"r{key}-0-verdict"] = self.random.choice(["default", "succeeds", "fails"])
        typed[f"r{key}-0-consequences"] = self.random.choice(["", f"{self.meter} -1", f"{self.meter} +1d6"])
        if button == "hold":
            typed["held"] = self.random.choice([0, self.cellar])
        if button == "merge":
            self.gm.call("post", f"scenes/{self.cellar}/merge/", {"into": 0})
        if amounts := [name for name in fields if "-to-" in name]:
            typed[self.random.choice(amounts)] = "2"
        press(self.gm, f"{button}:{key}", page, **typed)

    def draft(self):
        """The order is known before the worker has drafted the turn."""
        awaited = [name for name, *_ in rows_on(self.gm.open("desk/"))]
        self.table.work()
        page = self.gm.open("desk/")
        assert [name for name, *_ in rows_on(page)] == awaited
        return page

    def publish(self, page):
        turn = self.table.row.turn
        form_on(self.gm, page, "Publish").send()
        self.table.work()
        return next(post for post in self.gm.posts(turn=turn) if post["is_turn"])


def changed_figures(page):
    """Each as the sheet's name, and its label with the value after the turn."""
    return [
        (text_of(line.css_first("b")), text_of(figure).split()[0], text_of(figure.css_first("b")))
        for line in LexborHTMLParser(page.text).css("#upkeep .status-line")
        for figure in line.css(".changed")
    ]


@pytest.mark.parametrize("group_posts", [False, True])
@pytest.mark.parametrize("ruleset", GAMES)
def test_the_desk_shows_what_is_published(make_table, monkeypatch, ruleset, group_posts):
    seed = f"{ruleset} {group_posts}"
    monkeypatch.setattr(
        "games.appending.writer.secrets", SimpleNamespace(token_bytes=random.Random(seed).randbytes)
    )
    game = Game(make_table(ruleset, players=(), group_posts=group_posts), ruleset, seed)
    gm, told = game.gm, ""
    game.split_the_party()
    for last_press in "hold", "merge":
        game.declare()
        gm.resolve()
        game.draft()
        for button in "split", *game.random.choices(["split", "up", "down"], k=PRESSES - 2), last_press:
            game.work_at_the_desk(button)
            page = game.draft()
        post = game.publish(page)
        assert rows_of_post(post) == rows_on(page) != []
        upkeep = [text_of(each) for each in LexborHTMLParser(post["html"]).css(".upkeep .line")]
        assert upkeep == [text_of(each) for each in LexborHTMLParser(page.text).css("#upkeep .line")]
        sheets = {each["name"]: each["meters"] for each in gm.get("state/")["characters"]}
        for name, label, after in changed_figures(page):
            if meter := sheets[name].get(label):
                assert f"{meter['value']}/{meter['maximum']}" == after
        told += post["html"]
    assert [told.count(each) for each in game.written] == [1] * len(game.written)
    assert unsent(gm) == ""
