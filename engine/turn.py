"""A turn being resolved: what a rule reads, rolls on and answers through."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from engine import dice
from engine.audience import EVERYONE, GM_ONLY, Audience, characters_in, covers, is_chosen, only, shared
from engine.consequence import Amount, ApplyCondition, ChangeMeter, Consequence, RemoveCondition, SetMeter
from engine.events import Cause, Event, Fact
from engine.events.ruling import Concluded, Narrated, Overruled, Skipped
from engine.events.sheet import MarkSet
from engine.events.turn import Rolled, Target
from engine.events.world import ValueSet
from engine.interrupts import MAX_INTERRUPT_DEPTH, Interrupt, Proposal, ProposedHit, ProposedRoll
from engine.limits import within
from engine.mechanics.amending import amended
from engine.mechanics.amounts import one_roll, split_sign
from engine.mechanics.consequences import carry_out, outline
from engine.mechanics.sight import scene_audience
from engine.refusal import Refusal
from engine.rulesets import ruleset_named
from engine.rulings import Change
from engine.state import Action, Character, OptionValue, State, Thing
from engine.world.meter import Meter
from engine.world.value import Value, value_key

# Thresholds and timers can set each other off, so a chain has a length and a turn has a total.
MAX_CHAIN = 8
MAX_CHAINED = 5_000
# The scope of the dice that set the order of play.
TURN_ORDER = "order"


class Dice(Protocol):
    def faces(self, address: dice.Address, *, secret: bool) -> dice.Faces: ...


class Seeds(Struct, frozen=True):
    """A turn's two seeds. The public one is revealed on publishing, so no hidden roll may use it."""

    public: bytes
    secret: bytes

    def faces(self, address: dice.Address, *, secret: bool) -> dice.Faces:
        return dice.SeededFaces(self.secret if secret else self.public, address)


class Turn:
    """Collects facts, folding each at once so that the next rule sees its effect.

    Outside a turn's resolution, `moment` keeps its dice apart from all others under the same seeds.
    """

    def __init__(self, state: State, source: Dice | None = None, moment: int | None = None) -> None:
        self.state: State = state
        self.ruleset = ruleset_named(state.ruleset)
        self.facts: list[Fact] = []
        self.cause = Cause("upkeep")
        self.audience: Audience = EVERYONE
        # Who "self" is in a consequence.
        self.subject: int | None = None
        # The scenes whose round is under way, and those that are held over.
        self.running: frozenset[int] = frozenset()
        self.held: frozenset[int] = frozenset()
        # The scenes whose meters have yet to regenerate in this round.
        self.unrested: frozenset[int] = frozenset()
        self.keeping_time = False
        # The GM's say in the step under way, and how it came out.
        self.verdict: bool | None = None
        self.ruled_modifiers: tuple[dice.Modifier, ...] = ()
        self.succeeded: bool | None = None
        self.changes: dict[str, Change] = {}
        # Each character and move's name, for the moves made so far.
        self.moves_made: set[tuple[int, str]] = set()
        # Whether something took long enough for the rest of the world to stir.
        self.took_time = False
        # For a ruleset to note what it has done, until the turn or command ends.
        self.noted: set[object] = set()
        # While a scenario's world is being built, nothing that it says is an event in the story.
        self.setting_up = False
        self.depth = 0
        self._opening = state
        self._source = source
        self._moment = moment
        self._scope = ""
        self._scene: int | None = None
        self._rolls: Counter[dice.Address] = Counter()
        self._keys: Counter[tuple[int | None, str]] = Counter()
        self._chained = 0
        self._interrupting = 0

    @property
    def options(self) -> Mapping[str, OptionValue]:
        return self.state.options

    @property
    def party_scenes(self) -> frozenset[int]:
        """Where "party" is looked for when nobody acts: in a timer's scene, or else in all not held over."""
        if self._scene is not None:
            return frozenset([self._scene])
        return frozenset(each.id for each in self.state.all_scenes()) - self.held

    @property
    def has_dice(self) -> bool:
        return self._source is not None and not self.setting_up

    def audience_in(self, scene: int) -> Audience:
        return scene_audience(self.state, scene)

    def audience_of(self, action: Action) -> Audience:
        """A secret action keeps its readers. Any other is for those who are with the actor as it runs."""
        actor = self.state.characters[action.character]
        if not is_chosen(action.audience):
            return actor.audience
        heir = [actor.member] if actor.id in characters_in(action.audience) else []
        return shared(only([*(action.audience or ()), *heir]), actor.audience)

    def begin(self, cause: Cause, audience: Audience) -> None:
        """What follows has this cause, and is witnessed by this audience."""
        self.cause, self.audience, self.subject = cause, audience, cause.actor
        self.verdict, self.ruled_modifiers, self.succeeded = None, (), None

    @contextmanager
    def aside(
        self, scope: str, subject: int | None, audience: Audience, scene: int | None = None
    ) -> Iterator[None]:
        """For what a timer, threshold or call sets off: it has its own dice, keys and "self"."""
        before = self._scope, self.subject, self.audience, self._scene
        self._scope, self.subject, self.audience, self._scene = scope, subject, audience, scene
        try:
            yield
        finally:
            self._scope, self.subject, self.audience, self._scene = before

    @contextmanager
    def marked(self, *, key: str = "", override: bool, spent_on: str = "") -> Iterator[None]:
        before = self.cause
        self.cause = replace(before, key=key, override=override, spent_on=spent_on)
        try:
            yield
        finally:
            self.cause = before

    def record(self, event: Event, audience: Audience) -> None:
        self.add(Fact(event, audience, self.cause))

    def add(self, fact: Fact) -> None:
        self.facts.append(fact)
        self.state = fact.event.apply(self.state)

    def add_all(self, facts: Iterable[Fact]) -> None:
        for fact in facts:
            self.add(fact)

    def skip(self, reason: object, audience: Audience = GM_ONLY) -> None:
        self.record(Skipped(str(reason)), audience)

    def narrate(self, text: str, *named: Thing) -> None:
        """A sentence for the report, for those who witness this and may know of everything `named` in it."""
        audience = self.audience
        for thing in named:
            audience = shared(audience, (self.state.thing(thing.id) or thing).audience)
        self.add(Fact(Narrated(text), audience, replace(self.cause, key="")))

    def sheet(self, character: Character) -> Character:
        """The character as it is now. The one that a rule was handed may be several events old."""
        return self.state.characters[character.id]

    def pool(self, character: Character, name: str) -> Meter:
        return self.sheet(character).meter(name)

    def roll(
        self,
        actor: Character | None,
        notation: str,
        purpose: str,
        modifiers: Sequence[dice.Modifier] = (),
        *,
        secret: bool = False,
    ) -> dice.Roll:
        """The roll is as thrown: `modifiers` are recorded beside it."""
        return self._throw(actor, notation, purpose, modifiers, None, GM_ONLY if secret else EVERYONE).roll

    def check(
        self,
        actor: Character,
        notation: str,
        purpose: str,
        target: Target,
        modifiers: Sequence[dice.Modifier] = (),
    ) -> bool:
        """Rolls against a target, unless the GM has given a verdict or an interrupt stops it."""
        if self.verdict is not None and actor.id == self.cause.actor and not self._interrupting:
            return self.verdict
        return self.save(actor, notation, purpose, target, modifiers)

    def save(
        self,
        actor: Character,
        notation: str,
        purpose: str,
        target: Target,
        modifiers: Sequence[dice.Modifier] = (),
    ) -> bool:
        """A check that is not the action itself, so the GM's verdict on the action does not settle it."""
        rolled = self.test(actor, notation, purpose, target, modifiers)
        return bool(rolled and rolled.succeeded)

    def test(
        self,
        actor: Character,
        notation: str,
        purpose: str,
        target: Target,
        modifiers: Sequence[dice.Modifier] = (),
        is_met: Callable[[Rolled], bool] | None = None,
    ) -> Rolled | None:
        """A save that gives its roll, or None if it was stopped. `is_met` may judge it, as by a natural."""
        proposed = ProposedRoll(actor.id, notation, purpose, target, tuple(modifiers))
        roll = self._interrupted(proposed, self.ruleset.roll_interrupts)
        if roll is None:
            return None
        roller = self.state.characters[roll.actor]
        return self._throw(roller, roll.notation, roll.purpose, roll.modifiers, roll.target, is_met=is_met)

    def modifiers(self, actor: Character) -> tuple[dice.Modifier, ...]:
        """Those that the sheet always adds to a roll, and those that the GM gave this step."""
        ruled = self.ruled_modifiers if actor.id == self.cause.actor else ()
        return (*self.ruleset.standing_modifiers(self.sheet(actor)), *ruled)

    def amount(self, amount: Amount, purpose: str, about: Character | None, audience: Audience) -> int:
        """A number as it is, or dice rolled by whoever acts, or else by the one that they are about."""
        if isinstance(amount, int):
            return within(amount, "An amount")
        sign, notation = split_sign(amount)
        roller = about if self.subject is None else self.state.characters[self.subject]
        total = self._throw(roller, notation, purpose, (), None, audience).total
        return within(sign * max(total, 0), "An amount")

    def conclude(self, actor: Character, succeeded: bool) -> None:
        if actor.id == self.cause.actor:
            self.succeeded = succeeded or bool(self.succeeded)
        with self.marked(override=self.verdict is not None):
            self.record(Concluded(actor.id, succeeded), shared(self.audience, self.sheet(actor).audience))

    def succeed(self, actor: Character) -> None:
        self.conclude(actor, True)

    def fail(self, actor: Character) -> None:
        self.conclude(actor, False)

    def change(self, character: Character, meter: str, amount: Amount) -> None:
        self.do(ChangeMeter(character.id, meter, amount))

    def spend(self, character: Character, meter: str, amount: int, on: str) -> None:
        """The report says what it went `on`, unless some who see the sheet do not witness this."""
        is_open = covers(self.audience, self.sheet(character).audience)
        self.do(ChangeMeter(character.id, meter, -amount), on if is_open else "")

    def set_meter(self, character: Character, meter: str, value: Amount) -> None:
        self.do(SetMeter(character.id, meter, value))

    def apply(self, character: Character, condition: str, turns: Amount | None = None) -> None:
        self.do(ApplyCondition(character.id, condition, turns))

    def lift(self, character: Character, condition: str) -> None:
        if self.sheet(character).has(condition):
            self.do(RemoveCondition(character.id, condition))

    def hit(self, attacker: Character, victim: Character, meter: str, amount: int, *tags: str) -> bool:
        """Takes `amount` off a meter once the ruleset's interrupts have had their say. True if it landed."""
        proposed = ProposedHit(attacker.id, victim.id, meter, amount, frozenset(tags))
        hit = self._interrupted(proposed, self.ruleset.hit_interrupts)
        if hit is not None:
            self.do(ChangeMeter(hit.victim, hit.meter, -hit.amount))
        return hit is not None

    def remember(
        self, entity: int, name: str, value: OptionValue | None, audience: Audience = GM_ONLY
    ) -> None:
        """Keeps a ruleset's own value on a character, scene, room, door or timer. None forgets it."""
        old = self.state.values.get(value_key(entity, name))
        if old and (value is None or old.audience != audience):
            self.record(ValueSet(entity, name, None), old.audience)
        if value is not None:
            self.record(ValueSet(entity, name, Value(value, audience)), audience)

    def mark(self, character: Character, name: str, value: OptionValue | None) -> None:
        """Keeps a value in `Character.marks`, for whoever sees the sheet now or later. None erases it."""
        sheet = self.sheet(character)
        if sheet.marks.get(name) != value:
            self.record(MarkSet(sheet.id, name, value), sheet.audience)

    def do(self, consequence: Consequence, spent_on: str = "") -> None:
        """A consequence of the rules. The GM may change or strike it by its key."""
        stem = f"{self.cause.step}/{self._scope}/{outline(consequence)}"
        self._keys[self.cause.actor, stem] += 1
        key = f"{stem}/{self._keys[self.cause.actor, stem]}"
        change = self.changes.pop(key, None)
        with self.marked(key=key, override=change is not None, spent_on="" if change else spent_on):
            for each in (consequence,) if change is None else self._overrule(consequence, change):
                self._attempt(each)

    def impose(self, consequences: Iterable[Consequence], *, strict: bool = False) -> None:
        """The GM's own consequences. One that cannot be done is reported, or refused if `strict`."""
        with self.marked(override=True):
            for each in consequences:
                if strict:
                    self._carry_out(each)
                else:
                    self._attempt(each)

    def _overrule(self, consequence: Consequence, change: Change) -> tuple[Consequence, ...]:
        instead = (*amended(self, consequence, change), *change.instead)
        self.record(Overruled(consequence, "changed" if instead else "struck"), GM_ONLY)
        if not instead and self.cause.actor is not None:
            with self.marked(override=True):
                self.skip("The GM struck a consequence.", self.audience)
        return instead

    def _attempt(self, consequence: Consequence) -> None:
        try:
            self._carry_out(consequence)
        except Refusal as refusal:
            self.skip(refusal)

    def _carry_out(self, consequence: Consequence) -> None:
        self._chained += self.depth > 0
        if self.depth >= MAX_CHAIN or (self.depth and self._chained > MAX_CHAINED):
            raise Refusal("Consequences kept setting each other off, so the chain was cut here.")
        self.depth += 1
        try:
            carry_out(self, consequence)
        finally:
            self.depth -= 1

    def _interrupted(self, proposal: Proposal, interrupts: Iterable[Interrupt[Proposal]]) -> Proposal | None:
        if self._interrupting >= MAX_INTERRUPT_DEPTH:
            return proposal
        self._interrupting += 1
        try:
            for interrupt in interrupts:
                answer = interrupt(self, proposal)
                if answer is None:
                    return None
                proposal = answer
            return proposal
        finally:
            self._interrupting -= 1

    def _throw(
        self,
        actor: Character | None,
        notation: str,
        purpose: str,
        modifiers: Sequence[dice.Modifier],
        target: Target | None,
        audience: Audience = EVERYONE,
        is_met: Callable[[Rolled], bool] | None = None,
    ) -> Rolled:
        actor = actor and self.sheet(actor)
        stats = actor.numbers if actor and "@" in notation else {}
        expression = one_roll(notation, stats)
        if self._source is None:
            raise Refusal("That takes a roll, and no dice are at hand here. Give a number.")
        audience = shared(shared(self.audience, audience), actor.audience if actor else EVERYONE)
        # One who began the turn hidden keeps to the secret seed, so revealing them leaves their dice alone.
        began = self._opening.characters.get(actor.id) if actor else None
        secret = audience is not EVERYONE or (began is not None and began.audience is not EVERYONE)
        address = self._address(actor, purpose)
        roll = dice.roll(expression, self._source.faces(address, secret=secret), stats)
        rolled = Rolled(actor.id if actor else None, purpose, roll, address, secret, tuple(modifiers), target)
        if target:
            rolled = rolled.judged(is_met(rolled) if is_met else target.is_met(rolled.total))
        ruled = bool(self.ruled_modifiers) and bool(modifiers or target) and rolled.actor == self.cause.actor
        self.add(Fact(rolled, audience, replace(self.cause, key="", override=self.cause.override or ruled)))
        return rolled

    def _address(self, actor: Character | None, purpose: str) -> dice.Address:
        """Only the same actor's earlier rolls, for the same cause and purpose, can move an address."""
        cause = self.cause.kind if self.cause.actor is None else f"{self.cause.kind}:{self.cause.actor}"
        step = f"step:{self.cause.step}" if self.cause.step else ""
        moment = "" if self._moment is None else f"moment:{self._moment}"
        cause = "/".join(filter(None, [moment, cause, step, self._scope]))
        first = dice.Address(f"character:{actor.id}" if actor else "world", cause, purpose)
        self._rolls[first] += 1
        return dice.Address(first.actor, cause, f"{purpose}:{self._rolls[first]}")
