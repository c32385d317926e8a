"""Checks a turn's narration before it is published."""

from collections.abc import Mapping

from engine.refusal import Refusal
from engine.world.state import State
from games.composing.addressees import Addressees
from games.composing.composition import compose
from games.store.roster import Roster


def narration_problems(
    state: State, roster: Roster, author: int | None, narration: Mapping[int, str]
) -> dict[int, str]:
    """Returns, by section, what would stop the narration from being published."""
    addressees, problems = Addressees(state, roster, author), {}
    for section, text in narration.items():
        if section and section not in addressees.characters:
            problems[section] = (
                f"There is narration for character {section}, but no such character is in sight."
            )
        elif section in state.actions and not state.viewer(author).sees(state.actions[section].audience):
            problems[section] = f"{state.characters[section].name} acts in secret, so you cannot narrate it."
        else:
            try:
                compose(text, addressees, author, None, addressees.characters.get(section))
            except Refusal as refusal:
                problems[section] = str(refusal)
    return problems
