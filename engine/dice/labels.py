"""Where the notation ends and its label begins."""

import re

from engine.dice.limits import DiceError

# One character for one, so that a position in the plain text is a position in the typed text.
_PLAIN = str.maketrans(
    dict.fromkeys("−‐‑‒–—―﹣－", "-")
    | dict.fromkeys("×✕∗·⋅", "*")
    | {"÷": "/", "＋": "+", "％": "%", "！": "!"}
)
_WORD = re.compile(r"""(?:^|(?<= ))[("“‘']?([^\W\d_]+)""")
# Other rollers' suffixes count as notation too: as a label, they would be silently ignored.
_NOTATION = re.compile(
    r"(?:df)?(?:[kd]?[hl]|ro?|[kdetx]|df|adv|dis|disadv|(?:dis)?advantage)(?![^\W\d_]|['’])"
    r"|(?:min?|max?|r[ra]|c[sf]|[fp])[0-9<>=]",
    re.IGNORECASE,
)
# "Create an advantage" is an action in Fate, and so a fair label.
_STRAY_NOTATION = re.compile(
    r"(?<![^\W\d])d[0-9%]|\b[0-9]+df\b|@\w|(?:[+*]|(?<![0-9])[-/]|\b(?:plus|minus|times)\b) *\(?[0-9]"
    r"|\b(?:adv|dis|disadv|(?<!an )(?:dis)?advantage|[kd][hl][0-9]+|(?:ro?|[ekx])[<>=]*[0-9]+)\b"
    r"|\b(?:keep|drop|reroll) (?:the )?(?:[0-9]|highest|lowest)",
    re.IGNORECASE,
)


def split_label(text: str) -> tuple[str, str]:
    """The notation, in plain lower-case characters, and the label as typed."""
    text, _, marked = text.partition("#")
    plain = text.translate(_PLAIN)
    words = (word for word in _WORD.finditer(plain) if not _NOTATION.match(plain, word.start(1)))
    # Text that opens with a word has no notation to label, so the grammar gets it all and refuses it.
    start = next((word.start() for word in words), 0) or len(text)
    if stray := _STRAY_NOTATION.search(plain[start:]):
        raise DiceError(
            f"“{text[start:].strip()}” would be only a label, so its “{stray[0]}” wouldn't count. "
            "Put all the notation first, as in 1d8+1d6+2 fire, or start the label with #."
        )
    notation = plain[:start].strip().lower().replace("≥", ">=").replace("≤", "<=")
    return notation, f"{text[start:].strip()} {marked.strip()}".strip()
