"""The stretch of a found text that a search shows, with what was searched for marked."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import snowballstemmer
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from games.markup import SPOILER_END, SPOILER_START
from games.markup.writing_systems import RIGHT_TO_LEFT
from games.store.search_words import Word, spellings, stemmers, words_in

_WORDS_BEFORE, _WORDS_SHOWN = 15, 45
_RIGHT_TO_LEFT = re.compile(f"[{RIGHT_TO_LEFT}]")
_SHUT = "[spoiler]"
_SPOILERS = re.compile(f"(?:{SPOILER_START}[^{SPOILER_END}]*+{SPOILER_END}? *+)++")


def excerpt(text: str, terms: Sequence[str]) -> SafeString:
    """Spoilers stay shut. If all that was found is inside them, it shows the words around the first."""
    text = _SPOILERS.sub(f"{_SHUT} ", text).rstrip()
    words = list(words_in(text))
    found = sorted(span for term in terms for span in _places(term, words))
    shut = text.find(_SHUT)
    centre = found[0][0] if found else next((n for n, each in enumerate(words) if each.start > shut), 0)
    first = max(min(centre - _WORDS_BEFORE, len(words) - _WORDS_SHOWN), 0)
    last = max(first + _WORDS_SHOWN, found[0][1] if found else 0)
    done = words[first].start if first else 0
    end = words[last].start if last < len(words) else len(text)
    # An excerpt is one line, which would run the way of whatever word happens to come first.
    is_right_to_left = found and _RIGHT_TO_LEFT.match(words[found[0][0]].plain)
    html = ["\N{RIGHT-TO-LEFT MARK}" if is_right_to_left else "", "…" if first else ""]
    for start, stop in ((words[a].start, words[b - 1].end) for a, b in found if b <= last):
        if stop > done:
            html += [escape(text[done:start]), f"<mark>{escape(text[max(start, done) : stop])}</mark>"]
            done = stop
    html += [escape(text[done:end].rstrip()), "…" if end < len(text) else ""]
    return mark_safe("".join(html))


def _places(term: str, words: list[Word]) -> Iterator[tuple[int, int]]:
    """Each run of words that is the term, from its first word to the one after its last."""
    typed = spellings(term)
    wanted, firsts = typed[0].split(), {each.partition(" ")[0] for each in typed}
    is_alike = _likeness(typed[0])
    for place in range(len(words) - len(wanted) + 1) if wanted else ():
        starts = words[place].plain in firsts or is_alike(words[place].plain, wanted[0])
        if starts and all(is_alike(words[place + n].plain, each) for n, each in enumerate(wanted) if n):
            yield place, place + len(wanted)


def _likeness(term: str) -> Callable[[str, str], bool]:
    """Tells whether a word of the text is a word of the term, or has its stem."""
    stems = [cache(snowballstemmer.stemmer(language).stemWord) for language in stemmers(term)]

    def is_alike(word: str, wanted: str) -> bool:
        # Stemming is slow, and a word holds the start of its stem.
        return word == wanted or any(
            stem(wanted)[:-1][:3] in word and stem(word) == stem(wanted) for stem in stems
        )

    return is_alike
