"""The page of forms that a ruleset offers its GM."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from engine.consequence import PARTY
from engine.ruleset.gm_tool import Blank, GmTool
from engine.world.state import State
from games.pages.campaign_page import gm_page
from games.pages.world import choices
from games.pages.world.form import WorldForm, forms_page, notice_of, rules_box
from games.reads.panel import Panel
from games.reads.reader import Reader
from games.writes import adjustments


def _choices(state: State, blank: Blank) -> list[tuple[str, str]]:
    match blank.kind:
        case "who":
            return [(PARTY, "The party"), *((f"#{key}", name) for key, name in choices.characters(state))]
        case "npc":
            return [(f"#{key}", name) for key, name in choices.by_name(e for e in state.cast() if e.is_npc)]
        case "timer":
            return [(each.name, each.name) for each in state.timers.values()]
    return list(blank.choices.items())


class ToolForm(WorldForm):
    button = "Do it"

    def __init__(self, request: HttpRequest, reader: Reader, number: int, tool: GmTool) -> None:
        super().__init__(request, reader, f"tool{number}")
        self.tool, self.title, self.intro = tool, tool.title, tool.help
        for blank in tool.blanks:
            described: dict[str, Any] = {
                "label": blank.label,
                "initial": blank.usual,
                "required": blank.required,
            }
            if blank.kind in ("text", "amount", "item", "room", "runs out"):
                box = forms.TextInput(rules_box("" if blank.kind == "text" else blank.kind))
                self.fields[blank.name] = forms.CharField(widget=box, **described)
                continue
            listed = _choices(self.state, blank) or [("", "There is none yet")]
            self.fields[blank.name] = forms.ChoiceField(choices=listed, **described)

    def send(self, answers: dict[str, Any]) -> str:
        told = adjustments.make_happen(self.user, self.campaign_id, [self.tool.filled_in(answers)])
        return notice_of(told, "It is done.")


@gm_page
def tools_page(request: HttpRequest, reader: Reader) -> HttpResponse:
    shown = [ToolForm(request, reader, number, each) for number, each in enumerate(reader.ruleset.gm_tools)]
    return forms_page(request, reader, "games/world/gm_tools.html", shown, tools=shown, panel=Panel(reader))
