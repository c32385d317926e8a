"""The GM's pages for preparing stages, trying them out, and saving the campaign as a file."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.text import slugify
from msgspec.structs import replace

from accounts.access import SignedInRequest
from engine.moves.tactics import general_tactics
from engine.refusal import OutOfTurn, Refusal
from engine.scenario.stand_ins import FOE, party_tactic
from engine.scenario.trial import is_played_by_choices
from engine.world.prepared import StageEntry
from games.pages.campaign_page import button, form_page, gm_page, posted
from games.pages.confirming import confirm
from games.pages.drafts import box_of, is_a_change
from games.pages.world import stage_forms
from games.pages.world.form import WorldForm, forms_page, short_text
from games.pages.world.pieces import toml_download
from games.reads import stages as reads
from games.reads.creatures import search_creatures
from games.reads.reader import Reader
from games.reads.trials import latest_trial
from games.reads.unsent import kept_in
from games.refusals import REFUSALS
from games.writes import stages, trials

PARTS = ("characters", "rooms", "doors", "timers", "choices")


class NewStageForm(forms.Form):
    name = short_text("Name", "Ambush at the ford", help_text="Players never see it.")


@gm_page
def stages_page(request: SignedInRequest, reader: Reader) -> HttpResponse:
    def add(name: str) -> HttpResponse:
        stage = stages.add_stage(request.user, reader.campaign.pk, StageEntry(name))
        return redirect("stage", reader.campaign.pk, reads.stage_id(stage))

    listed = [
        (each, reads.stage_id(each), reads.stage_status(reader.state, each))
        for each in reads.stages_of(reader)
    ]
    form = NewStageForm(**posted(request))
    return form_page(request, "games/world/stages.html", form, add, reader=reader, stages=listed)


@gm_page
def stage_page(request: HttpRequest, reader: Reader, stage_id: int) -> HttpResponse:
    if (now := reads.id_since_renaming(reader, stage_id)) != stage_id:
        return redirect("stage", reader.campaign.pk, now, preserve_request=True)
    stage = reads.one_stage(reader, stage_id)
    tools: list[WorldForm] = [kind(request, reader, stage) for kind in stage_forms.PART_FORMS]
    tools.append(stage_forms.StoryForm(request, reader, stage))
    tools.append(stage_forms.RenameForm(request, reader, stage))
    parts = {
        kind.part: [kind(request, reader, stage, place) for place in range(len(getattr(stage, kind.part)))]
        for kind in stage_forms.PART_FORMS
    }
    shown = [*tools, *(form for each in parts.values() for form in each)]
    context = {
        "stage": stage,
        "stage_id": stage_id,
        "tools": tools,
        "parts": parts,
        "standing": reads.stage_status(reader.state, stage),
        "creatures": search_creatures(reader, request.GET.get("q", "")),
        "rooms": stage_forms.rooms_for(reader.state, stage),
    }
    return forms_page(request, reader, "games/world/stage.html", shown, **context)


@button
def remove_part(request: SignedInRequest, reader: Reader, stage_id: int) -> str:
    """Removes one part of a stage. The button sends the list's length, so a second click removes no other."""

    def without(stage: StageEntry) -> StageEntry:
        for part in PARTS:
            listed = getattr(stage, part)
            for place in range(len(listed)):
                if request.POST.get(part) == f"{place}/{len(listed)}":
                    rest: dict[str, Any] = {part: listed[:place] + listed[place + 1 :]}
                    return replace(stage, **rest)
        raise OutOfTurn("The stage has changed since that page was opened. This is how it stands now.")

    stages.change_stage(request.user, reader.campaign.pk, stage_id, without)
    return "It is out of the stage."


@button
def begin(request: SignedInRequest, reader: Reader, stage_id: int) -> str:
    stage, campaign_id = reads.one_stage(reader, stage_id), reader.campaign.pk
    narration = stage_forms.StoryForm(request, reader, stage)["narration"]
    box = box_of(request, campaign_id, narration, reverse("stage", args=[campaign_id, stage_id])).box
    if is_a_change(narration, kept_in(box).unsent):
        raise OutOfTurn(
            f"{stage.name} has not begun: you have changes to its narration. Save or discard them first."
        )
    stages.begin_stage(request.user, reader.campaign.pk, stage_id, again="again" in request.POST)
    return f"{stage.name} is in the game."


@gm_page
def discard(request: SignedInRequest, reader: Reader, stage_id: int) -> HttpResponse:
    stage, page = reads.one_stage(reader, stage_id), reverse("stage", args=[reader.campaign.pk, stage_id])
    if request.method != "POST":
        return redirect(page)
    confirm(request, f"Discard {stage.name}?", reads.lost_with(stage), button="Discard it", back=page)
    try:
        stages.discard_stage(request.user, reader.campaign.pk, stage_id)
    except REFUSALS as refusal:
        messages.error(request, str(refusal))
        return redirect(page)
    messages.success(request, f"{stage.name} is discarded.")
    return redirect("stages", reader.campaign.pk)


class TrialForm(forms.Form):
    runs = forms.IntegerField(initial=trials.USUAL_RUNS, min_value=1, max_value=trials.MOST_RUNS)

    def __init__(self, reader: Reader, stage: StageEntry, orders: dict[str, str], **arguments: Any) -> None:
        super().__init__(initial=orders, **arguments)
        usual = stage.choices[0].label if is_played_by_choices(stage) else party_tactic(reader.state)
        for each in reader.state.party():
            self.fields[str(each.id)] = short_text(each.name, usual, required=False, reads="order")
            self.fields[str(each.id)].widget.attrs |= {"data-about": each.id, "data-in-a-stage": True}


@gm_page
def trial_page(request: SignedInRequest, reader: Reader, stage_id: int) -> HttpResponse:
    def ask(runs: int, **orders: str) -> HttpResponse:
        given = {reader.state.characters[int(key)].name: text for key, text in orders.items()}
        trials.ask_for_trial(request.user, reader.campaign.pk, stage_id, runs, given)
        return redirect(request.path)

    stage = reads.one_stage(reader, stage_id)
    trial = latest_trial(reader, stage)
    form = TrialForm(reader, stage, trial.row.orders if trial else {}, **posted(request))
    context = {"reader": reader, "stage": stage, "stage_id": stage_id, "trial": trial, "foe": FOE}
    context["tactics"] = general_tactics(reader.state)
    return form_page(request, "games/world/trial.html", form, ask, **context)


@gm_page
def scenario_file(request: HttpRequest, reader: Reader) -> HttpResponse:
    try:
        text = reads.scenario_file(reader, with_world="world" in request.GET)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("stages", reader.campaign.pk)
    return toml_download(text, slugify(reader.state.title) or "scenario")
