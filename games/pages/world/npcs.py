"""The GM's page of NPCs."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from accounts.access import SignedInRequest
from engine.effects.creatures import creature_of
from engine.effects.holdings import holdings
from engine.moves.own import moves_in, own_tactics
from engine.moves.tactics import general_tactics, named_tactics
from engine.reading.known_stats import npc_hint, unread_stats
from engine.reading.tactics import DEFAULT_RULING, write_tactic
from engine.world.character import Character
from engine.world.entry import CREATURE
from engine.world.entry_layers import EntryLayers
from engine.world.plan import Plan
from engine.world.state import State
from games.pages.campaign_page import button, gm_page, whole_number
from games.pages.stats_field import StatsField
from games.pages.world import choices
from games.pages.world.form import WorldForm, forms_page, lines_of, one_of, rules_box, short_text, tick
from games.reads.creatures import search_creatures
from games.reads.reader import Reader
from games.reads.sheets import sheets_of
from games.writes import npcs

WANDERS = "At the end of a round it may go to the next room, or towards a noise."


def _rooms_for_an_npc(state: State) -> choices.Choices:
    """An NPC in no room is seen from every room, so that is not offered once there is a map."""
    is_placed = any(each.room for each in state.party())
    return [*([("", "With the party")] if is_placed or not state.rooms else []), *choices.rooms(state)]


class NewNpcForm(WorldForm):
    prefix, title, button = "npc", "Add an NPC", "Add the NPC"
    stays_open = True

    name = short_text("Name", "Guard")
    stats = StatsField(
        label="Stats and meters",
        required=False,
        max_length=3000,
        widget=forms.Textarea({"rows": 2} | rules_box("figures")),
    )
    tactic = forms.ChoiceField(required=False, help_text="What it does each round. You can change it later.")
    room = one_of("Room", required=False, help_text="Only those in its room see it.")
    scene = one_of("Scene", required=False)
    hidden = tick("Hidden", "Nobody sees it, even in the same room, until you reveal it.")
    wanders = tick("Wanders", WANDERS)

    def prepare(self) -> None:
        # Where there is a bestiary, its search is the usual way.
        self.is_open |= not EntryLayers(self.state).keys_of(CREATURE)
        self.fields["stats"].help_text = npc_hint(self.state)
        self.offer("room", _rooms_for_an_npc(self.state))
        ready = [(name, f"{name}: {each.help}") for name, each in named_tactics(self.state).items()]
        self.offer("tactic", [("", "None: it waits for you"), *ready])
        self.offer("scene", choices.scenes_if_split(self.state, "With the party"))

    def send(self, answers: dict[str, Any]) -> str:
        npcs.add_npc(self.user, self.campaign_id, **answers)
        return f"{answers['name']} is in the game."


class PlanForm(WorldForm):
    title = "Tactic and wandering"

    tactic = lines_of("Tactic", "", reads="tactic")
    wanders = tick("Wanders", WANDERS)
    group = short_text("Group", required=False, help_text="NPCs of one group wander together.")

    def __init__(self, request: HttpRequest, reader: Reader, npc: Character) -> None:
        super().__init__(request, reader, f"plan{npc.id}")
        self.npc, self.plan = npc, self.state.screen.plans.get(npc.id, Plan())
        self.about = npc.id
        self.tactic_now = write_tactic(self.state, self.plan.tactic)
        self.initial = {"tactic": self.tactic_now, "wanders": self.plan.wanders, "group": self.plan.group}
        # A pack has dozens of moves that everyone can make, so only those of the NPC's stat block are listed.
        held = holdings(self.state, npc).entries.items() if creature_of(self.state, npc) else ()
        own = [name for name, each in held if each.use and each.kind == "ability"]
        moves = ", ".join(own or [each.name for each in moves_in(self.state)])
        ready = "".join(f" “{each.name}”: {each.help}" for each in general_tactics(self.state))
        if picking := next(own_tactics(self.state, npc), None):
            ready += (
                f" It can pick its own target, as in “{picking.name}”; “weakest” and “strongest” work too."
            )
        usual = next(iter(named_tactics(self.state)), DEFAULT_RULING)
        self.fields["tactic"].widget.attrs["placeholder"] = usual
        self.fields["tactic"].help_text = (
            f"What it does each round when you give it no action.{ready} It can hold moves as a player types "
            f"them ({moves}), or “{DEFAULT_RULING}” for the default ruling, with semicolons between several."
        )
        if meter := next(iter(npc.meters), None):
            self.fields["tactic"].help_text += f" A line like “when {meter} <= 5: pass” takes over at 5."

    def send(self, answers: dict[str, Any]) -> str:
        npcs.change_npc(self.user, self.campaign_id, self.npc.id, **answers)
        return f"{self.npc.name}'s tactic is saved."


@gm_page
def npcs_page(request: HttpRequest, reader: Reader) -> HttpResponse:
    cast = [each for each in reader.state.cast() if each.is_npc]
    plans = [PlanForm(request, reader, npc) for npc in cast]
    unread = unread_stats(reader.state, cast)
    remarks = [unread.get(npc.id, "") for npc in cast]
    listed = list(zip(sheets_of(reader.state, cast), plans, remarks, strict=True))
    placing = {
        "creatures": search_creatures(reader, request.GET.get("q", "")),
        "rooms": _rooms_for_an_npc(reader.state),
        "scenes": choices.scenes_if_split(reader.state, "With the party"),
    }
    shown = [NewNpcForm(request, reader), *plans]
    return forms_page(request, reader, "games/world/npcs.html", shown, npcs=listed, **placing)


@button
def reveal(request: SignedInRequest, reader: Reader, character_id: int) -> str:
    hidden = "hide" in request.POST
    npcs.change_npc(request.user, reader.campaign.pk, character_id, hidden=hidden)
    name = reader.state.characters[character_id].name
    return f"{name} is hidden." if hidden else f"{name} is now seen by whoever is in the same place."


@button
def clone(request: SignedInRequest, reader: Reader, character_id: int) -> str:
    count = whole_number(request.POST.get("count", "1")) or 0
    npcs.clone_npc(request.user, reader.campaign.pk, character_id, count)
    return f"Added {count} more like {reader.state.characters[character_id].name}."
