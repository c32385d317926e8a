"""What each forum's thread page looks like in English, once a browser has copied it as text."""

import re

from msgspec import Struct

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"(?:today|yesterday|(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
_TIME = r"\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?"
_DATE = rf"(?:{_MONTH} \d\d?,? \d{{4}}|\d\d? {_MONTH},? \d{{4}}|\d{{1,4}}[-/.]\d\d?[-/.]\d{{2,4}})"
_AGO = r"(?:\d+|an?|one) (?:moment|min|minute|hour|day|month|year)s? ago"
_AT = rf"(?:{_DAY}|{_DATE}),?(?: at)? {_TIME}"
_WHEN = rf"(?:{_AT}|{_DATE}|{_AGO})"
_NUMBER = r"#\d[\d,]*"
_EDITED = r"(?:« ?)?last edit(?:ed)?(?::| by) .*"
_BUTTONS = (
    r"(?:(?:like|unlike|reply|\+? ?quote|multi-?quote|report|more\.\.\.|share|bookmark|flag|edit|delete"
    r"|modify|remove|quick edit|award)[ |·•]*+)++"
)
_SMF_END = (
    r"(?:pages:? .*)?go up\b.*|.{0,80}go up ?pages.*|« previous next »|jump to:.*|smf \d.*|quick reply|print"
    r"|pages: .*"
)
_SIZE = r"[\d.,]+ (?:[kmg]i?)?b(?:ytes)?"
# SMF 2.1 gives an attachment's size on the line under its name.
ATTACHED_SIZE = re.compile(rf"{_SIZE}(?:, \d+x\d+)?", re.IGNORECASE)


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.MULTILINE)


class Forum(Struct, frozen=True):
    name: str
    # The lines just above a post's text, with no empty ones. If they name its poster, that is `poster`.
    header: re.Pattern[str]
    # A line that ends a post's text. What follows is buttons, a signature, or the foot of the page.
    footer: re.Pattern[str]
    # A line of the forum's own that may stand anywhere in a post.
    noise: re.Pattern[str] = _pattern(r"(?:spoiler|code):? \(?(?:click to show/hide|select all)\)?")


SMF = Forum(
    "SMF",
    _pattern(
        rf"^(?:« ?(?:[^:«»\n]{{0,20}}{_NUMBER} )?\w{{1,4}} ?: .*\d.*»|reply {_NUMBER} on: .*)"
        rf"(?: ?{_BUTTONS})?$(?:\n{_BUTTONS}$)*"
    ),
    _pattern(
        rf"(?:report to moderator ?)?(?:logged|[\d.]{{7,15}}(?: \(\?\))?)|report to moderator.*"
        rf"|{_EDITED}|{_SMF_END}|.{{1,100}} \({_SIZE}(?:, \d+x\d+)? - (?:viewed|downloaded) \d+ times\.?\)"
    ),
)
SMF_2_1 = Forum(
    "SMF",
    _pattern(
        rf"^(?:{_NUMBER}[\n ]{_AT}(?: ?{_EDITED})?|(?:{_DATE}, {_TIME}|{_DAY} at \d\d:\d\d:\d\d(?: [ap]m)?)"
        rf"(?: ?{_EDITED})?(?:[\n ]{_NUMBER})?)$(?:\n{_EDITED}$)?"
    ),
    _pattern(rf"{_BUTTONS}|.{{1,60}} likes? this\.?|{_SMF_END}"),
)
PHPBB = Forum(
    "phpBB",
    _pattern(r"^(?:(?:unread )?post ?)?by (?P<poster>.{1,60}?) [»›] .*\d.*$"),
    _pattern(
        rf"top|{_EDITED}|_{{5,}}|post reply|display posts from previous.*|return to [“\"].*|attachments"
        r"|you do not have the required permissions to view the files .*|last bumped by .*"
    ),
)
XENFORO = Forum(
    "XenForo",
    _pattern(
        rf"^{_WHEN}(?:[\n ](?:new|add bookmark|bookmark|share|thread starter|threadmarks?))*[\n ]?{_NUMBER}$"
    ),
    _pattern(
        rf"{_BUTTONS}|{_EDITED}|reactions:.*|\d+ likes?|attachments|write your reply.*|post reply|share:"
        r"|you must log in or register to reply here\.?|similar threads"
        r"|(?:community platform|forum software) by .*"
    ),
)
DISCORD = Forum(
    "Discord",
    _pattern(
        rf"^(?:(?P<poster>.{{1,60}}?)(?:[\n ](?:app|bot|op|role icon.*|\[.{{1,6}}\]))*"
        rf"(?:[\n ][—–] (?:{_AT}|{_DATE}|{_TIME})|[\n ]?(?:today|yesterday) at {_TIME})"
        rf"|\[{_TIME}\] ?(?P<compact>[^:\n]{{1,60}}):)$"
    ),
    _pattern(r"message [#@].*|(?:online|offline) [—–] \d+|you do not have permission to send messages.*"),
    _pattern(
        rf"\[?{_TIME}\]?|(?:\w+day, )?{_WHEN}|\(edited\)|:\w+:|\d{{1,2}}|[\[\]]|image|new|add reaction"
        r"|click to react|reply|forward|more|edit"
    ),
)
DISCOURSE = Forum(
    "Discourse",
    _pattern(rf"^(?:now|\d{{1,2}}[mhd]|{_MONTH} (?:\d\d?|['’]\d\d|\d{{4}})|\d\d? {_MONTH}|{_DATE})$"),
    _pattern(
        rf"{_BUTTONS}|\d+ (?:likes?|repl(?:y|ies))(?: .{{0,20}})?|\d+ (?:days?|months?|years?) later|created"
        rf"|last visit|post by .*|(?:suggested|related|new & unread) topics|{_AGO}|\d+ / \d+"
    ),
    _pattern(r"\d{1,3}"),
)
# Those whose header is the surest sign come first.
FORUMS = SMF, PHPBB, XENFORO, SMF_2_1, DISCORD, DISCOURSE

RANK = _pattern(
    r"(?:(?:new|active|well-known|jr\.|full|sr\.|senior|junior|hero|staff|registered|regular) )?"
    r"(?:member|user)|newbie|guest|(?:global |super )?moderator|administrator|site admin|regular|leader"
)
# A line of the panel beside a post, under the poster's name.
PROFILE = _pattern(
    r"(?:posts|joined|messages|reaction score|points|location|karma|gender|pronouns|contact|likes received"
    rf"|has thanked|been thanked)(?::.*| ?[\d,]+| ?{_WHEN}|)|{_WHEN}|[\d,]+|\*+|re: .*|logged|o(?:n|ff)line"
    r"|(?:view profile|personal message).*|topic (?:author|starter)|user avatar|quote"
    r"|show ip(?: \(\?\))?|watched|moderated|muted"
)
