"""The table of house rules on each ruleset's page. Run this module with a name to rewrite that table."""

import re
import sys

from engine.ruleset.lookup import ruleset_named
from tests.engine.documented import DOCS

HEAD = "| Topic | House rule | Option |\n|---|---|---|\n"


def page_of(name):
    return DOCS / f"rulesets/{name}.md"


def table_of(name):
    rules = ruleset_named(name).house_rules
    rows = (f"| {each.topic} | {each.text} | {each.option and f'`{each.option}`'} |\n" for each in rules)
    return HEAD + "".join(rows)


def written_table(name):
    found = re.search(re.escape(HEAD) + r"(\|.*\n)*", page_of(name).read_text("utf-8"))
    return found[0] if found else ""


if __name__ == "__main__":
    for name in sys.argv[1:]:
        text, old, new = page_of(name).read_text("utf-8"), written_table(name), table_of(name)
        page_of(name).write_text(
            text.replace(old, new) if old else f"{text}\n## House rules\n\n{new}", "utf-8"
        )
