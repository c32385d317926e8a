"""A block of `Name: action` lines."""

import re
from collections.abc import Iterable, Mapping

from engine.names import matching_either, pick
from engine.reading.error_paths import at
from engine.reading.pasted.lines import SECRET, Line, Paste, numbered_lines
from engine.refusal import Refusal
from engine.secret_marks import secret_marks
from engine.world.state import State

MAX_NAME_WORDS = 4

# The colon of an address or of a clock time ends no name, and a dash does only when it stands alone.
_NAMED = re.compile(
    rf"@?(?P<name>[^:：\[\]{SECRET}]{{1,80}}?) ?(?:(?P<colon>[:：])(?!//|\d\d\b)| [-–—] ) ?(?P<action>.*)"
)


def read_pasted_actions(state: State, paste: Paste, usernames: Mapping[int, str]) -> dict[int, str]:
    """Returns each character's last action, in order. A line with no name carries on the one above."""
    names = {each.id: each.name for each in state.cast()}
    players = {each.id: usernames[each.member] for each in state.cast() if each.member is not None}
    return _actions(numbered_lines(paste), names, players)


def _actions(lines: Iterable[Line], names: Mapping[int, str], players: Mapping[int, str]) -> dict[int, str]:
    actions: dict[int, list[str]] = {}
    current: list[str] | None = None
    for line in lines:
        if in_secret := _in_one_secret(line, names, players):
            for key, action in in_secret.items():
                actions.pop(key, None)
                current = actions[key] = [action]
            continue
        with at(f"Line {line.number}"):
            named = _NAMED.fullmatch(line.text)
            actor = _actor(named["name"], names, players, is_sure=bool(named["colon"])) if named else None
            if named and actor is not None:
                actions.pop(actor, None)
                current = actions[actor] = [line.with_secrets(named["action"])]
            elif current is not None:
                current.append(line.with_secrets(line.text))
            elif line.text:
                raise Refusal("Start with whose action it is, as in “Ash: kick the door in”.")
    joined = {actor: "\n".join(filter(None, lines)) for actor, lines in actions.items()}
    return {actor: action for actor, action in joined.items() if action}


def _in_one_secret(line: Line, names: Mapping[int, str], players: Mapping[int, str]) -> dict[int, str]:
    """Returns the actions in a secret that stands alone and opens with a name, each wrapped in its tags."""
    if line.text != SECRET:
        return {}
    (secret,) = line.secrets
    lines = [each for each in numbered_lines(secret.body, line.number) if each.text]
    named = _NAMED.fullmatch(lines[0].text) if lines else None
    with at(f"Line {line.number}"):
        if not named or _actor(named["name"], names, players, is_sure=False) is None:
            return {}
        if any(secret_marks(secret.body)):
            raise Refusal("This secret has both actions and another secret in it. Give each action its own.")
    return {
        key: secret.opener + text + secret.closer for key, text in _actions(lines, names, players).items()
    }


def _actor(typed: str, names: Mapping[int, str], players: Mapping[int, str], *, is_sure: bool) -> int | None:
    """Returns the character that a line opens with, if any.

    A few words before a colon must be a name, or a typo would give the action to the line above.
    """
    # Forums often head a post with "Character (player)".
    typed = re.sub(r" ?\(.*\)$", "", typed) if not matching_either(typed, names, players) else typed
    found = matching_either(typed, names, players)
    if len(found) > 1:
        raise Refusal(f"“{typed}” could be {' or '.join(names[each] for each in found[:5])}. Say which.")
    if found:
        return found[0]
    return pick(typed, names, "character") if is_sure and len(typed.split()) <= MAX_NAME_WORDS else None
