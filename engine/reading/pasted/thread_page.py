"""Finds the posts in a whole thread page, and who wrote each. The rest is the forum's own."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, groupby

from msgspec import Struct

from engine.reading.pasted.forums import (
    ATTACHED_SIZE,
    DISCORD,
    DISCOURSE,
    FORUMS,
    PHPBB,
    PROFILE,
    RANK,
    SMF,
    SMF_2_1,
    XENFORO,
    Forum,
)
from engine.reading.pasted.lines import Aside, Line, source_of

CHROME = "The forum's own text, or a signature"

_LONGEST_NAME = 60
_LONGEST_PANEL = 30
# The headers' patterns are tried on no more of a line than this, so that their cost stays linear.
_LONGEST_HEADER = 200
_GLUED = re.compile(r"^\[\d\d?:\d\d(?: ?[AP]M)?\] ?(?:[^:]{1,60}:(?= ))?|(?=\(edited\)$)")
_PRESENCE = re.compile(r"^(?:o(?:n|ff)line|user avatar) | o(?:n|ff)line$", re.IGNORECASE)
# A title or a signature is more often one than a name is.
_SENTENCE = re.compile(r"[.!?]$|: |(?: \S+){3}")
IsKnown = Callable[[str], bool]


class PagePost(Struct):
    poster: str
    lines: list[Line]


class ThreadPage(Struct, frozen=True):
    """Every line with text is in one post, or in `chrome`."""

    forum: Forum
    posts: list[PagePost]
    chrome: list[Aside]


class _Header(Struct, frozen=True):
    start: int
    end: int
    poster: str


def read_thread_page(pasted: Sequence[Line], is_known: IsKnown) -> ThreadPage | None:
    """Returns None for text that is no forum's page. `is_known` tells a poster's name from a title."""
    for forum in FORUMS:
        lines = list(_unglued(pasted)) if forum is DISCORD else pasted
        headers = list(_headers(forum, lines))
        if headers and _is_borne_out(forum, lines, headers, is_known):
            posts = list(_posts(forum, lines, headers, is_known))
            if not _marks_signatures(forum, lines):
                _drop_signatures(posts)
            return ThreadPage(forum, posts, list(_chrome(lines, posts)))
    return None


def _unglued(lines: Sequence[Line]) -> Iterator[Line]:
    for line in lines:
        cuts = [0, *(each.end() for each in _GLUED.finditer(line.text))]
        yield from map(line.cut, cuts, [*cuts[1:], None]) if cuts[1:] else [line]


def _headers(forum: Forum, lines: Sequence[Line]) -> Iterator[_Header]:
    places = [place for place, line in enumerate(lines) if line.text]
    texts = [_undecorated(lines[each]) if len(lines[each].text) < _LONGEST_HEADER else "…" for each in places]
    starts = [0, *accumulate(len(each) + 1 for each in texts)]
    for found in forum.header.finditer("\n".join(texts)):
        first, last = (places[bisect_right(starts, each) - 1] for each in found.span())
        yield _Header(first, last + 1, next(filter(None, found.groupdict().values()), ""))


def _undecorated(line: Line) -> str:
    """Discord's dash at the start of a line is no bullet."""
    return f"— {line.text}" if line.typed.lstrip().startswith("— ") else line.text


def _is_borne_out(forum: Forum, lines: Sequence[Line], headers: list[_Header], is_known: IsKnown) -> bool:
    """A date alone on a line may be a line of a story, so it takes more to make it a header."""
    if forum not in (SMF_2_1, DISCOURSE):
        return True
    above = [
        line.text for each in headers for line in lines[max(each.start - 5, 0) : each.start] if line.text
    ]
    if forum is SMF_2_1:
        return any(each.lower().startswith(("posts:", "logged")) for each in above)
    has_footers = len(headers) > 1 and any(forum.footer.fullmatch(each.text) for each in lines)
    return has_footers or any(map(is_known, above))


def _posts(
    forum: Forum, lines: Sequence[Line], headers: list[_Header], is_known: IsKnown
) -> Iterator[PagePost]:
    tops, posters = [], []
    for floor, header in zip([0, *(each.end for each in headers)], headers, strict=False):
        floor = max(floor, header.start - _LONGEST_PANEL)
        height, poster = _panel(forum, lines[floor : header.start][::-1], header.poster, is_known)
        tops.append(header.start - height)
        posters.append(poster)
    for header, poster, bottom in zip(headers, posters, [*tops[1:], len(lines)], strict=True):
        yield PagePost(poster, _text(forum, lines[header.end : bottom], poster))


def _panel(forum: Forum, above: Sequence[Line], named: str, is_known: IsKnown) -> tuple[int, str]:
    """Returns how many of the lines above a header, nearest first, belong with it, and the poster's name."""
    shown = [(height, _shown(line)) for height, line in enumerate(above, 1) if _shown(line)]
    if forum is DISCORD:
        # A reply starts with the name and the first words of the message that it answers.
        return next((height for height, text in shown[:2] if re.fullmatch(r"@\S{1,40}", text)), 0), named
    if forum is PHPBB:
        subject = next((height for height, text in shown[:4] if text.startswith("Re: ")), 0)
        own = [height for height, text in _until_footer(forum, shown) if text == named]
        return own[0] if own else subject, named
    if forum is DISCOURSE:
        return _names_in_a_row(_until_footer(forum, shown), is_known)
    if forum is SMF and shown and not is_known(shown[0][1]):
        shown[0] = shown[0][0], "Re: the subject"
    return _name_over_profile(forum, shown, is_known)


def _shown(line: Line) -> str:
    """The text, or the stars of a rank or the rule over a signature, which are otherwise decoration."""
    return _PRESENCE.sub("", line.text) or line.typed.strip()


def _until_footer(forum: Forum, shown: list[tuple[int, str]]) -> list[tuple[int, str]]:
    return shown[: next((n for n, (_, text) in enumerate(shown) if forum.footer.fullmatch(text)), None)]


def _names_in_a_row(shown: list[tuple[int, str]], is_known: IsKnown) -> tuple[int, str]:
    """Discourse gives a username, then perhaps a full name, a title and a count of edits."""
    row = [each for place, each in enumerate(shown[:5]) if each[0] == shown[0][0] + place]
    names = [(height, text) for height, text in row if not text.isdecimal() and not RANK.fullmatch(text)]
    names = names[:1] + [each for each in names[1:3] if len(each[1]) < 30 and each[1][-1] not in ".!?"]
    known = [name for _, text in names for name in (text, text.split()[0]) if is_known(name)]
    return (names[-1][0], known[0] if known else names[-1][1]) if names else (0, "")


def _name_over_profile(forum: Forum, shown: list[tuple[int, str]], is_known: IsKnown) -> tuple[int, str]:
    """Climbs the panel to its name, past the titles and mottoes that could be anything."""
    free: list[tuple[int, str]] = []
    top, is_under_a_rank = 0, False
    for place, (height, text) in enumerate(shown):
        avatar = next(
            (each for each in shown[place + 1 : place + 2] if each[1] in (text, text[0].upper())), None
        )
        is_profile = PROFILE.fullmatch(text) or RANK.fullmatch(text)
        if is_known(text) or (avatar and forum is XENFORO and not is_profile):
            return avatar[0] if avatar else height, text
        is_ours = forum is SMF_2_1 and not free
        if (forum.footer.fullmatch(text) and not is_ours) or len(free) > 2:
            break
        if is_profile:
            # SMF 2.1 puts a rank's stars over its name, and SMF 2.0 puts them under it.
            is_under_a_rank = bool(RANK.fullmatch(text)) or (forum is SMF_2_1 and set(text) == {"*"})
            free, top = [], height
        elif len(text) <= _LONGEST_NAME:
            free.append((height, text))
        elif is_under_a_rank:
            break
    likeliest_first = free if is_under_a_rank else [*free[1:2], *free[:1]]
    return min(likeliest_first, key=lambda each: bool(_SENTENCE.search(each[1])), default=(top, ""))


def _text(forum: Forum, lines: Sequence[Line], poster: str) -> list[Line]:
    end = next((n for n, line in enumerate(lines) if forum.footer.fullmatch(_shown(line))), len(lines))
    if forum is SMF_2_1:
        end = next((n - 1 for n in range(1, end) if ATTACHED_SIZE.fullmatch(lines[n].text)), end)
    if forum is XENFORO:
        # It puts a line of one space between the text and the signature.
        end = max((n for n in range(end) if lines[n].typed in (" ", "\xa0")), default=end)
    if forum is PHPBB:
        # Older styles put the poster's panel after the text.
        panels = (n for n in range(end) if lines[n].text in (poster, "User avatar"))
        end = next((n for n in panels if any(PROFILE.fullmatch(e.text) for e in lines[n + 1 : n + 4])), end)
    return [each for each in lines[:end] if not forum.noise.fullmatch(each.text)]


def _marks_signatures(forum: Forum, lines: Sequence[Line]) -> bool:
    """SMF 2.1 has only its buttons between a post and the signature, and it shows a guest none."""
    if forum is SMF_2_1:
        return any("Quote" in each.text and forum.footer.fullmatch(each.text) for each in lines)
    return forum is not PHPBB


def _drop_signatures(posts: list[PagePost]) -> None:
    """An unmarked signature shows only as the same end to all of someone's posts."""
    for _, group in groupby(sorted(posts, key=lambda post: post.poster), lambda post: post.poster):
        own = list(group)
        texts = [[line for line in post.lines if line.text] for post in own]
        shared = 0
        while len(own) > 1 and all(len(each) > shared + 1 for each in texts):
            if len({each[-1 - shared].text for each in texts}) > 1:
                break
            shared += 1
        for post, text in zip(own, texts, strict=True) if shared else ():
            post.lines = [line for line in post.lines if line.number < text[-shared].number]


def _chrome(lines: Sequence[Line], posts: list[PagePost]) -> Iterator[Aside]:
    used = {id(line) for post in posts for line in post.lines}
    for is_used, group in groupby((each for each in lines if each.text), lambda line: id(line) in used):
        if not is_used:
            run = list(group)
            yield Aside(run[0].number, source_of(run), CHROME)
