"""A block of `Name: action` lines."""

import re
from collections.abc import Mapping

from engine.moving_in.pasted_lines import numbered_lines
from engine.names import matching_either, pick
from engine.refusal import Refusal
from engine.scenario.place import at
from engine.state import State

MAX_NAME_WORDS = 4

# The colon of an address or of a clock time ends no name, and a dash does only when it stands alone.
_NAMED = re.compile(
    r"@?(?P<name>[^:：\[\]]{1,80}?) ?(?:(?P<colon>[:：])(?!//|\d\d\b)| [-–—] ) ?(?P<action>.*)"
)


def read_pasted_actions(state: State, text: str, usernames: Mapping[int, str]) -> dict[int, str]:
    """By character, in order. A line with no name carries on the one above, and a later action replaces."""
    names = {each.id: each.name for each in state.cast()}
    players = {each.id: usernames[each.member] for each in state.cast() if each.member is not None}
    actions: dict[int, list[str]] = {}
    current: list[str] | None = None
    for number, line in numbered_lines(text):
        with at(f"Line {number}"):
            named = _NAMED.fullmatch(line)
            actor = _actor(named["name"], names, players, is_sure=bool(named["colon"])) if named else None
            if named and actor is not None:
                actions.pop(actor, None)
                current = actions[actor] = [named["action"]]
            elif current is not None:
                current.append(line)
            elif line:
                raise Refusal("Start with whose action it is, as in “Ash: kick the door in”.")
    joined = {actor: "\n".join(filter(None, lines)) for actor, lines in actions.items()}
    return {actor: action for actor, action in joined.items() if action}


def _actor(typed: str, names: Mapping[int, str], players: Mapping[int, str], *, is_sure: bool) -> int | None:
    """A few words before a colon must be a name, or a slip in one would give its action to the line above."""
    # Forums often head a post with "Character (player)".
    typed = re.sub(r" ?\(.*\)$", "", typed) if not matching_either(typed, names, players) else typed
    found = matching_either(typed, names, players)
    if len(found) > 1:
        raise Refusal(f"“{typed}” could be {' or '.join(names[each] for each in found[:5])}. Say which.")
    if found:
        return found[0]
    return pick(typed, names, "character") if is_sure and len(typed.split()) <= MAX_NAME_WORDS else None
