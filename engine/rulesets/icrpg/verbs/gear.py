"""Verbs that empty, reload, fit and tune weapons."""

from engine.consequence import ChangeItems, Special
from engine.effects.play import Play
from engine.effects.situation import Situation
from engine.effects.verb import Verb, Whom
from engine.refusal import Refusal
from engine.rulesets.icrpg import circumstances, holdings
from engine.rulesets.icrpg.holdings import EMPTY, FITTED, IS_TUNED, TUNED, held, mark_of
from engine.rulesets.icrpg.in_force import IcrpgPassives
from engine.rulesets.icrpg.terms import EFFORT_DICE
from engine.world.character import Character
from engine.world.entry import Entry


def named_after(play: Play, lead: str) -> Entry | None:
    """What the action named after “with” or “using”, or what a trigger came "after by"."""
    return next(
        (e for e in held(play.turn.state, play.user) if f"{lead} {e.name.lower()}" in play.tags), None
    )


def preferred(play: Play, entries: list[Entry], refusal: str) -> Entry:
    """Returns the entry that the action named after “with”, or else the first."""
    if not entries:
        raise Refusal(refusal)
    return next((each for each in entries if f"with {each.name.lower()}" in play.tags), entries[0])


class Empties(Verb):
    name = "empties"
    help = "The gear just used runs out."

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        gear, came_after = named_after(play, "after by"), {each.removeprefix("after ") for each in play.tags}
        seen = circumstances.seen(play.turn.state, Situation(play.user, play.target, frozenset(came_after)))
        if gear is None or IcrpgPassives(play.turn.state, play.user).find("never empty", seen):
            return
        if play.user.items.get(gear.name, 0) > 1:
            play.turn.narrate(
                f"{play.user.name}'s {gear.name} is empty, and a spare takes its place.", play.user
            )
            play.turn.do(ChangeItems(play.user_id, gear.name, -1))
        else:
            play.turn.narrate(f"{play.user.name}'s {gear.name} is empty.", play.user)
            play.turn.mark(play.user, mark_of(EMPTY, gear), True)


def _empty_gun(play: Play, owner: Character) -> Entry:
    guns = [e for e in held(play.turn.state, owner) if "firearm" in e.tags and holdings.is_empty(owner, e)]
    return preferred(play, guns, f"{owner.name} has no empty gun.")


class Reloads(Verb):
    name = "reloads"
    help = "Refills this entry, or an empty “gun”."
    words = ("gun",)

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        gear = _empty_gun(play, whom[0]) if effect.words else play.entry
        play.turn.mark(whom[0], mark_of(EMPTY, gear), None)
        play.turn.narrate(f"{whom[0].name}'s {gear.name} is full again.", whom[0])


class Scraps(Verb):
    name = "scraps"
    help = "Destroys one of the user's empty guns."

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        play.turn.do(ChangeItems(play.user_id, _empty_gun(play, play.user).name, -1))


class Fits(Verb):
    name = "fits"
    help = "Attaches the entry to what is named after “with”."

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        fits = holdings.fittings(play.turn.state, play.user, play.entry)
        gear = preferred(play, fits, f"{play.user.name} has nothing that {play.entry.name} fits.")
        play.turn.mark(play.user, mark_of(FITTED, play.entry), gear.name)
        play.turn.narrate(f"{play.entry.name} now goes with {gear.name}.", play.user)


class Tuned(Verb):
    name = "tuned"
    help = (
        "The effort of a machine, or of a weapon or tool that it holds, goes up a category, or to “ultimate”."
    )
    words = ("ultimate",)

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        """The gear named after “with”; or else the target, if it is a machine; or else its first gear."""
        owner, steps = whom[0], len(EFFORT_DICE) if effect.words else 1
        is_machine = "mechanical" in play.situation(owner).tags and IS_TUNED not in owner.marks
        if is_machine and not any(each.startswith("with ") for each in play.tags):
            play.turn.mark(owner, IS_TUNED, steps)
            play.turn.narrate(f"{owner.name} is tuned.", owner)
            return
        untuned = [
            each
            for each in held(play.turn.state, owner)
            if holdings.does_effort(each) and mark_of(TUNED, each) not in owner.marks
        ]
        gear = preferred(play, untuned, f"{owner.name} has nothing left to tune.")
        play.turn.mark(owner, mark_of(TUNED, gear), steps)
        play.turn.narrate(f"{owner.name}'s {gear.name} is tuned.", owner)
