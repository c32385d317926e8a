"""A ruleset's part of the phrasebook, as the log keeps it, so that old turns are told with no ruleset."""

import tomllib
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec.structs import replace

from engine import plugins
from engine.events import log
from engine.names import name_key
from engine.play.story.phrasebook import Phrasebook, Signature
from engine.ruleset import Ruleset
from engine.world.character import Character
from engine.world.entry import Entry, Use
from engine.world.pack import LIBRARY
from engine.world.state import State


def present_phrases(state: State) -> str:
    """The ruleset's and the pack's, as JSON. What is not installed has none."""
    rules = plugins.loaded().get(name_key(state.ruleset))
    phrases = _written(rules, rules.story) if isinstance(rules, Ruleset) else ""
    pack = LIBRARY.find(state.own.pack.digest) if state.own.pack else None
    return _joined(phrases, pack.phrases) if pack and pack.phrases else phrases


@lru_cache(maxsize=32)
def key_of(phrases: str) -> str:
    return sha256(phrases.encode()).hexdigest()[:16]


@lru_cache(maxsize=32)
def phrasebook_of(phrases: str) -> Phrasebook:
    """These over the core's. An archive may hold anything, and what cannot be read is left out."""
    try:
        own = log.from_plain(msgspec.json.decode(phrases), Phrasebook)
    except msgspec.MsgspecError:
        own = Phrasebook()
    core, kinds = (
        _parsed(Path(__file__).with_name(f"{each}.toml").read_bytes()) for each in ("story", "kinds")
    )
    return core.under(kinds).under(own)


@lru_cache(maxsize=32)
def _joined(of_the_ruleset: str, of_the_pack: str) -> str:
    rest, own = (msgspec.json.decode(each or "{}") for each in (of_the_ruleset, of_the_pack))
    return log.encode(log.from_plain(rest, Phrasebook).under(log.from_plain(own, Phrasebook)))


def _parsed(file: bytes) -> Phrasebook:
    return msgspec.convert(tomllib.loads(file.decode()), Phrasebook)


@cache
def _written(rules: Ruleset, file: bytes | None) -> str:
    """The ruleset's file, with all else that the story needs to know of its moves, entries and meters."""
    own = _parsed(file or b"")
    signatures = {
        rule.name: Signature(rule.aliases, {each.name: each.kind for each in rule.parameters})
        for rule in rules.moves
    }
    entries = {
        key: _outline(each) for key, each in rules.effects.catalogue.items() if each.use or each.wording
    }
    life = rules.effects.life_meter(Character(0, ""))
    meters = {**own.meters, life: "life"} if life else own.meters
    return log.encode(replace(own, signatures=signatures, entries=entries, meters=meters))


def _outline(entry: Entry) -> Entry:
    use = entry.use and Use(entry.use.aim, needs=entry.use.needs, critical_on=entry.use.critical_on)
    return Entry(entry.name, use=use, wording=entry.wording)
