"""Using another entry, as a part of one's own move or as a reaction."""

import re

from msgspec.structs import replace

from engine.consequence import Special
from engine.effects import budgets
from engine.effects.closing_in import close_on
from engine.effects.holdings import entry_called, holdings
from engine.effects.play import Play
from engine.effects.reach import reach_of
from engine.effects.rules import rules_of
from engine.effects.usage import USES, is_told_by_kind
from engine.effects.using import as_used, next_target, use_entry, vet
from engine.effects.verb import Joiner, Line, Verb, Whom
from engine.mechanics.amounts import AMOUNT, read_amount
from engine.mechanics.grid.tokens import apart
from engine.mechanics.sides import are_foes, company
from engine.names import name_key, tidy_name
from engine.refusal import Refusal
from engine.world.character import Character
from engine.world.entry import Entry, Use
from engine.world.limits import MAX_STEPS

# Entries that use each other stop at this depth, and at this many uses in all.
MAX_DEPTH = 4
MAX_USES = 200
ANY = "any"
# The tag, for the effects that follow, of a `uses` that could be carried out.
USED = "used"
ON_FOES = ("on", "foes")


class Uses(Verb):
    name = USES
    examples = (
        (
            "Ash uses Second Wind",
            "Pays for an entry and uses it. Add “2 times”. It keeps an entry's target, or add “on foes”.",
        ),
    )
    is_done_by_subject = True

    def read(self, line: Line) -> Special | None:
        if not (m := re.fullmatch(rf"uses (.+?)(?: ({AMOUNT}) times?| (twice))?", line.what, re.I)):
            return None
        times = read_amount(m[2]) if m[2] else 2 if m[3] else None
        return Special(self.name, times, tuple(name_key(tidy_name(m[1], "entry's name")).split()))

    def write(self, effect: Special, joined: Joiner) -> tuple[str, str]:
        times = "" if effect.amount is None else f" {effect.amount} times"
        return f"{self.name} {' '.join(effect.words)}{times}", ""

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        words = effect.words[:-2] if effect.words[-2:] == ON_FOES else effect.words
        tallies, name = play.turn.tallies, " ".join(words)
        if not tallies[USES, "depth"]:
            tallies[USES, "count"] = 0
        tallies[USES, "depth"] += 1
        play.tags.discard(USED)
        try:
            for user in whom:
                entry = _meant(play, play.turn.sheet(user), words)
                if entry is None and effect.words[0] == ANY:
                    continue
                if entry is None:
                    raise Refusal(f"This game has no entry called “{name}”.")
                for _ in range(min(play.rolled(effect.amount or 1, "times"), MAX_STEPS)):
                    tallies[USES, "count"] += 1
                    if tallies[USES, "depth"] > MAX_DEPTH or tallies[USES, "count"] > MAX_USES:
                        raise Refusal("Entries kept using each other, so the chain was cut here.")
                    aimed = play if words == effect.words else _at_foes(play, user, entry)
                    if not use_as_part(aimed, play.turn.sheet(user), entry, is_aside=aimed is not play):
                        break
                    play.tags.add(USED)
        finally:
            tallies[USES, "depth"] -= 1


def _meant(play: Play, user: Character, words: tuple[str, ...]) -> Entry | None:
    """“any melee attack” is the first such entry that the user has, and that reaches the target."""
    state = play.turn.state
    if words[0] != ANY:
        return entry_called(state, user, " ".join(words))
    steps = (apart(user, play.target) if play.target else None) or 0
    held = (*holdings(state, user).entries.values(), *rules_of(state).of_kind(state, "move"))
    fit = (each for each in held if set(words[1:]) <= set(each.tags) and _is_one_free_blow(each))
    return next((each for each in fit if reach_of(each).best >= steps), None)


def _at_foes(play: Play, user: Character, entry: Entry) -> Play:
    """The play, aimed at each of the user's foes who is up and within the entry's reach."""
    foes = (e for e in company(play.turn.state, user) if are_foes(user, e) and not e.is_down)
    return play.at(*(each for each in foes if (apart(user, each) or 0) <= reach_of(entry).most))


def _is_one_free_blow(entry: Entry) -> bool:
    """One that only uses others is several."""
    if entry.use is None or entry.use.costs or entry.limit is not None:
        return False
    return bool(entry.use.roll) or not any(getattr(each, "verb", "") == USES for each in entry.use.success)


def use_as_part(play: Play, user: Character, entry: Entry, *, is_aside: bool = False) -> bool:
    """Whether it could be used. Only a GM's own line is told why not. An aside decides no outcome."""
    turn, use = play.turn, entry.use or Use()
    is_a_trigger = "moment" in play.numbers
    targets = [each for each in play.targets if not each.is_out]
    if use.aim != "nobody" and (use.targets == 1 or use.times != 1) and not is_a_trigger:
        targets = list(filter(None, [next_target(play)]))
    elif (
        is_a_trigger
        and use.aim == "ally"
        and all(are_foes(user, each) or each.id == user.id for each in targets)
    ):
        # A trigger's target is whoever did the deed, and help is for the one whom it befell.
        targets = [play.user]
    elif use.targets > 1:
        targets = targets[: use.targets]
    situation = as_used(turn.state, entry, user, next(iter(targets), None))
    kept = {name: n for name, n in play.numbers.items() if name in rules_of(turn.state).numbers | {"moment"}}
    situation = replace(situation, numbers=kept | dict(situation.numbers))
    spends_a_budget = bool(budgets.named_in(use, budgets.budgets_of(turn.state, user)))
    try:
        if spends_a_budget and (user.stopped_by or not budgets.can_spend(turn, user, use)):
            raise Refusal(f"{user.name} cannot use {entry.called} just now.")
        vet(turn.state, entry, situation)
        if use.aim != "nobody" and not is_a_trigger and not close_on(turn, user, entry, situation.target):
            raise Refusal(f"{user.name} is too far off to use {entry.called}.")
    except Refusal:
        if play.is_ruling:
            raise
        return False
    tags = {*situation.tags, *(each for each in play.tags if each.startswith("after "))}
    part = Play(turn, entry, user.id, tuple(each.id for each in targets), tags, dict(situation.numbers))
    part.source_id = play.source_id
    is_the_action = not (is_a_trigger or play.is_ruling) and user.id == turn.cause.actor
    with turn.about(user.id, turn.audience), turn.as_ruling(False):
        is_told = is_the_action or is_told_by_kind(turn.state, entry, is_part=True)
        if not is_told and (use.costs or entry.limit is not None or targets):
            turn.narrate(f"{user.name} uses {entry.called}.", user)
        # The GM's verdict is on the action, and not on what it sets off.
        verdict, turn.verdict = turn.verdict, turn.verdict if is_the_action else None
        try:
            # What follows from a roll does not undo its outcome, even if no dice were thrown for it.
            follows_a_roll = "total" in play.numbers or bool(play.entry.use and play.entry.use.roll)
            concludes = is_the_action and not is_aside and bool(use.roll or not follows_a_roll)
            use_entry(part, concludes=concludes, is_part=True)
        finally:
            turn.verdict = verdict
    return True
