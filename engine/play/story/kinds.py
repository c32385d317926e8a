"""Finds the phrases for an entry by its kind, as its `Usage` gives that."""

import re

from msgspec import structs

from engine.events.ruling import Usage
from engine.names import name_key
from engine.play.story import aims
from engine.play.story.account import Account
from engine.play.story.phrasebook import DeedWords, Phrasebook, look_up

# A GM's own move of one of these names is a verb that takes its target directly.
AT_SOMEONE = re.compile(
    "bash|bite|bless|charge|charm|claw|cure|curse|distract|grab|grapple|heal|help|hex|intimidate|kick|"
    "persuade|protect|punch|push|ram|shield|shoot|shove|slam|slash|stab|tackle|taunt|threaten|trip"
)
_BODILY_VERB = re.compile(
    "(bite|claw|constrict|crush|gore|kick|punch|rake|ram|seize|shock|slam|smother|sting|swallow)s?"
)
# Nobody strikes "with the tail".
_OF_THE_BODY = re.compile(
    r"(.* )?(bash|beak|beard|bite|claw|drain|fang|fist|hair|hoof|hoove|horn|pincer|pseudopod|slam|spike|"
    r"stinger|stomp|strike|tail|talon|tendril|tentacle|touch|tusk|web|wing)s?"
)


def words_for(account: Account, usage: Usage, *, has_target: bool) -> tuple[DeedWords, dict[str, str]]:
    """The phrases, and the blanks that name the entry."""
    book, key, deed = account.book, name_key(usage.name), usage.deed
    name = account.setting.called(usage.name)
    blanks = {"entry": name, "level": str(usage.level or "")}
    blanks["entry"] = account.worded(book.of("entry"), blanks)
    is_a_verb = AT_SOMEONE.fullmatch(key) if has_target else aims.aim_of(key, "") == key
    if deed in ("weapon", "strike") and (bodily := _BODILY_VERB.fullmatch(key)):
        deed, blanks["verb"] = "bodily", bodily[1]
    elif deed == "weapon" and _OF_THE_BODY.fullmatch(key):
        deed = "limb"
    elif deed == "strike" and key in ("attack", "strike", "hit"):
        deed, name = "attack", ""
    elif deed in ("move", "banded") and (is_a_verb or (deed == "banded" and key in aims.verbs())):
        deed, blanks["verb"] = "verb" if deed == "move" else deed, key
    if "verb" in blanks:
        blanks["verbs"] = aims.conjugated(blanks["verb"])
    own, caught = look_up(book.moves, key)
    usual = book.deeds.get(f"{deed} {usage.manner}") or book.deeds.get(deed) or book.deeds["use"]
    return _completed(book, own, usual), blanks | caught | {"weapon": name}


def _completed(book: Phrasebook, own: DeedWords | None, usual: DeedWords) -> DeedWords:
    """Its own phrases over those of what it is like, or else of its kind, over those that these are like."""
    chain = [own, book.deeds.get(own.like, usual)] if own else [usual]
    # A phrasebook may come from an archive, so the chain is not trusted to end.
    while len(chain) < 5 and chain[-1].like in book.deeds:
        chain.append(book.deeds[chain[-1].like])
    words = chain[0]
    for each in chain[1:]:
        parts = structs.asdict(words)
        # A near miss in general words must not displace a miss in the entry's own.
        skipped = ("narrow_success", "narrow_failure", "critical") if own and own.success is not None else ()
        lacking = {k: v for k, v in structs.asdict(each).items() if parts[k] is None and k not in skipped}
        words = structs.replace(words, **lacking)
    return structs.replace(words, like="attack" if any(e.like == "attack" for e in chain) else "")
