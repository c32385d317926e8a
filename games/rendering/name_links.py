"""Turns the names in rendered text into links, for one reader and with only the names that they know."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from html import escape, unescape
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from engine.names import name_key

_TAG = re.compile(r"<(\w*)[^<>]*>")
# Links and controls, code, and what the site itself wrote. A writer's markup never makes a <p>.
_LEFT_ALONE = re.compile(
    r"<(?:a|cite|code|p|summary)\b|<\w+ class=\"(?:boards|chip|dice|secret-label|status-block|told)\b"
)
_BRACKETS = r"\[\[(?P<name>[^\[\]|\n]{1,200})(?:\|(?P<words>[^\[\]\n]{1,200}))?\]\]"


class Target(NamedTuple):
    url: str
    # A sheet that nobody has written about. Its link does not show until it is pointed at.
    is_bare_sheet: bool = False


class NameLinks:
    """A name links where it is first spelt exactly, or wherever it is in [[double brackets]]."""

    def __init__(self, targets: Mapping[str, Target], sheets: Mapping[int, str]) -> None:
        """Of two names that differ only in case, the earlier wins. `sheets` has addresses by character."""
        self._sheets = sheets
        self._targets = {name_key(name): target for name, target in reversed(list(targets.items()))}
        self._pattern = _pattern_of(tuple(targets))

    def sheet_of(self, character: int | None) -> str:
        return self._sheets.get(character or 0, "")

    def add_to(
        self, html: str, *, besides: str = "", is_page: bool = False, bare_sheets: bool = True
    ) -> SafeString:
        """`besides` is the address of the text's own page or speaker.

        On a page, brackets around a name that leads nowhere are dropped. A post keeps them as typed.
        """
        if not self._pattern.search(html):
            return mark_safe(html)
        linked = {besides}

        def link(found: re.Match[str]) -> str:
            target = self._targets.get(name_key(unescape(found["name"] or found[0])))
            words = found["words"] or found["name"] or found[0]
            if target is None:
                return words if is_page else found[0]
            if not found["name"] and (target.url in linked or (target.is_bare_sheet and not bare_sheets)):
                return words
            linked.add(target.url)
            style = "name bare" if target.is_bare_sheet and not found["name"] else "name"
            return f'<a class="{style}" href="{target.url}">{words}</a>'

        return mark_safe("".join(self._pattern.sub(link, text) + rest for text, rest in _stretches(html)))


def _stretches(html: str) -> Iterator[tuple[str, str]]:
    """Yields each text that may be linked, with the tag after it, or the element that is left alone."""
    done = 0
    while tag := _TAG.search(html, done):
        end = _end_of_element(html, tag) if _LEFT_ALONE.match(tag[0]) else tag.end()
        yield html[done : tag.start()], html[tag.start() : end]
        done = end
    yield html[done:], ""


def _end_of_element(html: str, opening: re.Match[str]) -> int:
    depth = 0
    for tag in re.compile(rf"<(/?){opening[1]}\b[^<>]*>").finditer(html, opening.start()):
        depth += -1 if tag[1] else 1
        if not depth:
            return tag.end()
    return len(html)


@lru_cache(maxsize=256)
def _pattern_of(names: tuple[str, ...]) -> re.Pattern[str]:
    spelt = sorted({escape(each, quote=False) for each in names if len(each) > 1}, key=len, reverse=True)
    # Chinese and Japanese put no spaces between words.
    unspaced = [each for each in spelt if unicodedata.east_asian_width(each[0]) == "W"]
    spaced = [each for each in spelt if unicodedata.east_asian_width(each[0]) != "W"]
    # Looking at the first letter alone passes over most of a text quickly.
    starts = re.escape("".join({"[", *(each[0] for each in spelt)}))
    whole_words = rf"(?<![\w&#])(?:{_any_of(spaced)})(?!\w)"
    return re.compile(rf"(?=[{starts}])(?:{_BRACKETS}|{whole_words}|{_any_of(unspaced)})")


def _any_of(names: list[str]) -> str:
    return "|".join(re.sub("(?<=.)['’]", "['’]", re.escape(each)) for each in names) or "(?!)"
