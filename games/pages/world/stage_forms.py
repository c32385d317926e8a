"""The GM's forms for building a stage."""

from collections.abc import Callable
from typing import Any, ClassVar, get_args

from django import forms
from django.http import HttpRequest
from django.urls import reverse
from msgspec.structs import replace

from engine.history.renaming.prepared import followed_in_stage
from engine.mechanics.amounts import read_figures, write_figures
from engine.moves.tactics import general_tactics
from engine.names import name_key
from engine.reading.scene_values import read_values, write_values
from engine.refusal import OutOfTurn
from engine.scenario.sheet_entries import unhurt_copy
from engine.world.limits import MAX_ON_SHEET
from engine.world.prepared import CharacterEntry, ChoiceEntry, RoomEntry, StageEntry, TimerEntry
from engine.world.room import Range
from engine.world.state import State
from games.pages.composer_form import ProseField
from games.pages.world import choices
from games.pages.world.form import WorldForm, lines_of, one_of, short_text, tick
from games.pages.world.tables import prefix_for
from games.reads.reader import Reader
from games.reads.stages import stage_id
from games.writes import stages


def lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def rooms_for(state: State, stage: StageEntry, default: str = "") -> list[tuple[str, str]]:
    """The stage's rooms and the map's, by name, after `default` or else where its NPCs usually are."""
    names = [each.name for each in stage.rooms] + [label for _, label in choices.rooms(state)]
    usual = stage.rooms[0].name if stage.rooms else "With the party"
    return [("", default or usual), *((each, each) for each in dict.fromkeys(names))]


class StageForm(WorldForm):
    """Changes one stage."""

    in_a_stage = True

    def __init__(self, request: HttpRequest, reader: Reader, stage: StageEntry) -> None:
        self.stage = stage
        super().__init__(request, reader)

    def change(self, change: Callable[[StageEntry], StageEntry]) -> None:
        stages.change_stage(self.user, self.campaign_id, stage_id(self.stage), change)

    def offer_rooms(self, name: str, default: str) -> None:
        self.offer(name, rooms_for(self.state, self.stage, default))


class StoryForm(StageForm):
    prefix, title = "story", "Narration, and when it begins"
    headings = {"after": "To begin by itself"}
    has_examples = True

    narration = ProseField(rows=5, help_text="Posted in the thread when it begins.")
    values = lines_of("Scene values", "target 12", reads="values")
    then = lines_of("What happens as it begins", "party moves to Ford", reads="consequences")
    ending = forms.ChoiceField(
        label="It ends the campaign", required=False, choices=[("", "No"), ("won", "Won"), ("lost", "Lost")]
    )
    only_choices = tick("Players may only take its choices")
    after = forms.MultipleChoiceField(
        label="It follows", required=False, widget=forms.CheckboxSelectMultiple, help_text="With none, any."
    )
    when = lines_of(
        "When all of these are so",
        "foes are down",
        help_text="Such as “party in Crypt” or “Ogre.health <= 5”. With none, it waits for you.",
        reads="when",
    )

    def prepare(self) -> None:
        stage, others = self.stage, self.state.screen.plot.stages
        self.offer("after", [(each.name, each.name) for each in others.values()])
        self.initial = {
            "narration": stage.narration,
            "values": write_values(stage.values),
            "then": "\n".join(stage.then),
            "ending": stage.ending or "",
            "only_choices": stage.only_choices,
            "after": [others[name_key(name)].name for name in stage.after],
            "when": "\n".join(stage.when),
        }

    def send(self, answers: dict[str, Any]) -> str:
        answers |= {name: lines(answers[name]) for name in ("then", "when")}
        answers |= {
            "values": read_values(answers["values"]),
            "ending": answers["ending"] or None,
        }
        self.change(lambda stage: replace(stage, **answers))
        return f"{self.stage.name} is saved."


class RenameForm(StageForm):
    prefix, title, button = "rename", "Rename the stage", "Rename it"

    name = short_text("Name", help_text="Every line that names it follows.")

    def prepare(self) -> None:
        self.initial = {"name": self.stage.name}

    def send(self, answers: dict[str, Any]) -> str:
        name = self.rename("stage", self.stage.name, answers)
        self.leads_to = reverse("stage", args=[self.campaign_id, stage_id(StageEntry(name))])
        return f"It is now called {name}."


class PartForm(StageForm):
    """Adds one to a list of the stage, or with `place`, changes the one that is there."""

    part: ClassVar[str]

    def __init__(
        self, request: HttpRequest, reader: Reader, stage: StageEntry, place: int | None = None
    ) -> None:
        self.old: Any = None if place is None else getattr(stage, self.part)[place]
        if self.old:
            self.prefix = prefix_for(f"{self.prefix}{place}_", _name_of(self.old))
            self.title, self.button, self.intro = "Change", "Save", ""
        super().__init__(request, reader, stage)
        if self.old:
            self.initial = {name: _as_typed(getattr(self.old, name)) for name in self.fields}

    def entry(self, answers: dict[str, Any]) -> Any:
        """Returns the part as the answers describe it. What the form does not ask about stays as it was."""
        raise NotImplementedError

    def send(self, answers: dict[str, Any]) -> str:
        entry = self.entry(answers)

        def changed(stage: StageEntry) -> StageEntry:
            listed = list(getattr(stage, self.part))
            if self.old and self.old not in listed:
                raise OutOfTurn(
                    "The stage has changed since this page was opened. Look at it, then save again."
                )
            place = listed.index(self.old) if self.old else len(listed)
            listed[place : place + 1] = [entry]
            parts: dict[str, Any] = {self.part: listed}
            stage = replace(stage, **parts)
            if self.old and self.part != "choices" and entry.name != self.old.name:
                return followed_in_stage(stage, self.part, self.old.name, entry.name)
            return stage

        self.change(changed)
        name = f"“{entry.label}”" if self.part == "choices" else entry.name
        return f"{name} is {'saved' if self.old else 'in the stage'}."


def _name_of(part: Any) -> str:
    return str(part.label if isinstance(part, ChoiceEntry) else part.name)


def _as_typed(value: object) -> object:
    if isinstance(value, dict):
        return write_figures(value)
    return "\n".join(value) if isinstance(value, list) else value


class NpcForm(PartForm):
    part, prefix, title, button = "characters", "npc", "Add NPCs", "Add them"

    name = short_text("Name", "Bandit")
    count = forms.IntegerField(label="How many", initial=1, min_value=1, max_value=MAX_ON_SHEET)
    like = one_of("With the sheet of", required=False)
    room = forms.ChoiceField(required=False)
    stats = short_text("Stats", "str 2, dex 1", required=False, reads="figures")
    pools = short_text(
        "Meters", "health 8", required=False, help_text="It arrives at 8 of 8.", reads="figures"
    )
    items = lines_of("Items", "One to a line")
    tactic = lines_of("Tactic", "What it does each round", reads="tactic")
    hidden = tick("Hidden until you reveal it")

    def prepare(self) -> None:
        self.offer("like", [("", "Nobody"), *choices.characters(self.state)])
        self.offer("room", rooms_for(self.state, self.stage))
        ready = ", ".join(f"“{each.name}”" for each in general_tactics(self.state))
        help_text = f"Moves, with semicolons between them{ready and ', or one of '}{ready}."
        self.fields["tactic"].help_text = help_text
        if self.old:
            del self.fields["like"]
            self.fields["tactic"].widget.attrs["data-npc"] = self.old.name

    def entry(self, answers: dict[str, Any]) -> CharacterEntry:
        model = self.state.characters.get(answers.pop("like", None))
        stats, pools = read_figures(answers["stats"]), read_figures(answers["pools"])
        items, tactic = lines(answers["items"]), lines(answers["tactic"])
        base = CharacterEntry("")
        if model:
            copy = unhurt_copy(self.state, model, stats | pools)
            base = replace(base, traits=copy.traits, sheet=copy.sheet, like=copy.like, then=copy.then)
            stats, pools = copy.stats | stats, copy.pools | pools
            items, tactic = copy.items + items, tactic or copy.tactic
        # An empty line says that a creature has no tactic, and no line at all that it has its usual one.
        if self.old and tactic == lines("\n".join(self.old.tactic)):
            tactic = self.old.tactic
        answers |= {"stats": stats, "pools": pools, "items": items, "tactic": tactic}
        return replace(self.old or base, **answers)


class RoomForm(PartForm):
    part, prefix, title, button = "rooms", "room", "Add a room", "Add the room"

    name = short_text("Name", "Ford")
    range = forms.ChoiceField(choices=[(each, each.capitalize()) for each in get_args(Range)])
    reached_from = forms.ChoiceField(label="With a door from", required=False)
    locked = tick("The door is locked")
    secret = tick("The door is secret")

    def prepare(self) -> None:
        self.offer_rooms("reached_from", "Nowhere")

    def entry(self, answers: dict[str, Any]) -> RoomEntry:
        return replace(self.old or RoomEntry(""), **answers)


class TimerForm(PartForm):
    part, prefix, title, button = "timers", "timer", "Add a timer", "Add the timer"
    has_examples = True

    name = short_text("Name", "The river rises")
    length = short_text("Length", "3, or 1d4", reads="amount")
    turns = tick("It counts single characters' turns")
    hidden = tick("Hide it from the players")
    repeats = tick("Start it again each time it runs out")
    then = lines_of("When it runs out", "party health -1d6", reads="consequences")

    def entry(self, answers: dict[str, Any]) -> TimerEntry:
        return replace(self.old or TimerEntry("", 1), **answers | {"then": lines(answers["then"])})


class ChoiceForm(PartForm):
    part, prefix, title, button = "choices", "choice", "Add a choice", "Add the choice"
    intro = "A button that players can press as their action. They never see what follows from it."
    has_examples = True

    label = short_text("Label", "Cut the rope")
    action = short_text("Move", required=False, help_text="With none, nothing is rolled.", reads="move")
    then = lines_of("What follows", "stage The fall begins", reads="outcome")
    on_success = lines_of("On success", "timer The river rises +1", reads="outcome")
    on_failure = lines_of("On failure", "health -1d4", reads="outcome")

    def entry(self, answers: dict[str, Any]) -> ChoiceEntry:
        answers |= {name: lines(answers[name]) for name in ("then", "on_success", "on_failure")}
        return ChoiceEntry(**answers)


PART_FORMS: tuple[type[PartForm], ...] = NpcForm, RoomForm, TimerForm, ChoiceForm
