"""Finds whatever was meant to mark a secret: our tags, other sites' tags and commands, and slips of them."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches

from engine.refusal import Refusal

SECRET_TAGS = ("private", "whisper", "note", "gmroll", "gm", "secret")

_LONG_TAGS = ("private", "whisper", "secret", "gmroll")
# Alone in square brackets, each of these is a tag.
_TAGS = re.compile(
    r"private|whisper|note|gm|secret|hide|pm|priv|prv|pvt|whisp|hide(?:users?|posts?|reply|thanks)"
    r"|(?:gm|dm)(?:only|eyes|eyesonly|secret)|only[gd]m|(?:gm|dm|blind|secret|private|hidden|self)(?:roll|dice)"
    r"|private(?:msg|message|note)"
)
# These are prose too, as in "[whispers] Come here", so it takes a closing tag or an = to make them tags.
_WORDS = re.compile(
    r"dm|w|to|only|tell|msg|hidden|blind|conceal|notes|noet|ntoe|nte|hdie|hied|(?:gm|dm)(?:notes?|info)"
    r"|(?:private|whisper|secret|hide)\w+"
)
_ONLY_LOOK_ALIKE = frozenset(
    {"pirate", "pirates", "primate", "privateer", "whisker", "whiskers", "whimper", "whipper", "roll"}
    | {"serpent", "secretary", "hideout", "hideous"}
)
_COMMANDS = re.compile(r"w|t|wgm|dm|msg|tell|gr|gmr|br|broll|sr|sroll|pr|proll")

_UNSEEN = "\u00ad\u200b-\u200f\u2060"
_OPENS, _CLOSES = r"\[<{(［【＜｛（", r"\]>})］】＞｝）"
# After any bracket, even a round one, each of these asks for secrecy.
_PHRASES = r"""
      (?:for[ ])? (?:the[ ])? [gd]m (?:['’]s)? [ ] (?:eyes[ ])? only (?=[ ]*[:\])])
    | (?:whisper|pm|private) [ ] (?:to|for) [ ] [\w ]{1,40} (?=:)
    | (?:blind|hidden|secret) [ ] roll (?=[ ]*[\]=])
    | (?<=/) (?:hide|hidden|[gd]m|pm) [ ] \w+
"""
_MARK = re.compile(
    rf"""
      (?P<bracket>[{_OPENS}]) [ {_UNSEEN}]*+ (?P<slash>[/\\／][ ]*+)?
      (?: (?P<phrase>{_PHRASES}) | (?P<name>(?:[gd]m[ ](?=only|eyes|roll))?[\w{_UNSEEN}-]{{1,24}}+) ) [ ]*+
      (?: (?P<end>[{_CLOSES}]) | (?P<equals>[=＝]) | (?P<addressed>[:@]|(?:to|for)\b) )?
    | (?<![^\s\[\](]) [/\\／!] (?P<command>\w{{1,12}}+) (?=[\s:]|\Z)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LINE_START = re.compile(r"(?:[\s>*_-]|\[[^\[\]]*\])*|.*[\[(]")
_ANYWHERE = re.compile(r"/(?:w +@?[gd]m\b|(?:whisper|gmroll) +\S)", re.IGNORECASE)
_LOOK_BACK = 200


def secret_marks(text: str) -> Iterator[re.Match[str]]:
    """Each tag or command in the text that asks for secrecy. Prose such as "[hide behind it]" is none."""
    position = 0
    while found := _MARK.search(text, position):
        is_mark = _is_command(found) if found["command"] else found["phrase"] or _is_tag(found)
        if is_mark:
            yield found
        position = found.end() if is_mark else found.start() + 1


def as_typed(mark: re.Match[str]) -> str:
    """The mark with the rest of its tag, to show in a message."""
    rest = re.match(rf"[^\n{_OPENS}{_CLOSES}]{{0,30}}[{_CLOSES}]", mark.string[mark.end() : mark.end() + 31])
    return mark[0] + rest[0] if rest and mark["bracket"] and not mark["end"] else mark[0].strip()


def require_no_secret(text: str, what: str, *, is_name: bool = False) -> None:
    """For text that is shown whole. A name may be "[GM] Bo", so only a closing tag counts in one."""
    for mark in secret_marks(text):
        if mark["slash"] or not is_name:
            raise Refusal(
                f"The {what} is shown whole, so “{as_typed(mark)}” would hide nothing. "
                "Take the secret out, and post it inside [private]…[/private]."
            )


def _is_tag(found: re.Match[str]) -> bool:
    name, is_square = _plain(found["name"]), found["bracket"] in "[［【"
    if name in _ONLY_LOOK_ALIKE:
        return False
    if found["slash"] or found["equals"]:
        is_whole = found["end"] or (found["equals"] and (is_square or len(name) > 2))
        return bool(is_whole and (_TAGS.fullmatch(name) or _WORDS.fullmatch(name) or _is_near(name)))
    if not is_square:
        is_private = name in ("private", "gmroll") or _is_slip(name)
        return is_private and bool(found["end"]) and found["bracket"] not in "(（"
    if name in ("private", "whisper", "gmroll") or _is_slip(name):
        return True
    if found["addressed"]:
        is_for_someone = name == "dm" and found["addressed"] != ":"
        return is_for_someone or (name not in ("note", "gm", "hide") and bool(_TAGS.fullmatch(name)))
    return bool(_TAGS.fullmatch(name) and (found["end"] or name.startswith(("gmeyes", "dmeyes"))))


def _is_command(found: re.Match[str]) -> bool:
    text, name = found.string, _plain(found["command"])
    if name in _ONLY_LOOK_ALIKE or not (_COMMANDS.fullmatch(name) or _TAGS.fullmatch(name) or _is_slip(name)):
        return False
    before = text[max(found.start() - _LOOK_BACK, 0) : found.start()].rpartition("\n")[2]
    return bool(_LINE_START.fullmatch(before) or _ANYWHERE.match(text, found.start()))


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))


def _is_near(name: str) -> bool:
    return len(name) > 4 and bool(get_close_matches(name, _LONG_TAGS, n=1, cutoff=0.75))


def _is_slip(name: str) -> bool:
    """Whether it is a long tag with one letter missing, added, changed or swapped, and no word of its own."""
    is_word = _WORDS.fullmatch(name) and name[-1] != name[-2:-1]
    return not is_word and any(_one_slip_apart(name, tag) for tag in _LONG_TAGS)


def _one_slip_apart(typed: str, tag: str) -> bool:
    if typed == tag or abs(len(typed) - len(tag)) > 1:
        return False
    same = 0
    while typed[same : same + 1] == tag[same : same + 1]:
        same += 1
    typed, tag = typed[same:], tag[same:]
    is_swapped = typed[:2] == tag[1::-1] and typed[2:] == tag[2:]
    return is_swapped or typed[1:] in (tag, tag[1:]) or typed == tag[1:]
