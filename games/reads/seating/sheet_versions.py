"""Tells one version of an applicant's sheet from another, and says what changed between them."""

from collections import Counter

from engine.world.state import State
from games.fingerprints import fingerprint
from games.models import Application
from games.reads.seating.line import read_wanted


def changes_since(state: State, application: Application, version: str) -> list[str]:
    """Returns a sentence for each change since `version`, or none if that is too old to be stored."""
    read = next((each for each in application.earlier_characters if fingerprint(each) == version), None)
    if read is None:
        return []
    old, new = _lines(state, read), _lines(state, application.character)
    return [
        f"The {label} was {old.get(label, 'none')}, and is now {new.get(label, 'none')}."
        for label in old | new
        if old.get(label) != new.get(label)
    ]


def _lines(state: State, sent: str) -> dict[str, str]:
    wanted = read_wanted(sent)
    prepared = state.characters.get(wanted.claims or 0)
    answers = {
        name: ", ".join(map(str, answer)) if isinstance(answer, list) else str(answer)
        for name, answer in wanted.sheet.items()
        if answer
    }
    return {
        "name": prepared.name if prepared else wanted.name,
        **{f"stat {name}": str(value) for name, value in wanted.stats.items()},
        **{f"entry under {name}": text for name, text in answers.items()},
        **{f"count of {name}": str(count) for name, count in Counter(wanted.items).items()},
    }
