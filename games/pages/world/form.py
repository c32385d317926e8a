"""A page with several small forms, of which a POST fills in just one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.forms.editing import EditForm
from accounts.models import User
from engine.events.names import Prepared
from engine.reading.consequences.examples import examples_for
from engine.reading.notation import with_stats_marked
from games.pages.campaign_page import submitted, tell
from games.pages.composer_form import ProseField
from games.pages.errors import form_gone
from games.reads.reader import Reader
from games.writes import pieces
from games.writes.announcing import Announcement

NOTICE_LINES = 8


@dataclass
class Part:
    """Some of a form's fields, each with any heading above it. A part with a title can be shut."""

    title: str
    fields: list[tuple[str, forms.BoundField]]

    @property
    def is_in_use(self) -> bool:
        return any(each.errors or each.value() not in (None, "", False, 1, "1") for _, each in self.fields)


class WorldForm(EditForm):
    """One of a page's forms. `initial` has the present values that it edits, and `suggest` sets defaults."""

    title = ""
    button = "Save"
    intro = ""
    # By the field that each goes above.
    headings: Mapping[str, str] = {}
    # By the field that each begins at, the titles of parts that are shut until they are wanted.
    folds: Mapping[str, str] = {}
    # Whether it shows the examples of typed consequences.
    has_examples = False
    # Whether it is used several times running, and so stays open.
    stays_open = False
    # Where to go once it is sent, if not back to its page.
    leads_to = ""
    # For its boxes of the rules language: whose lines they are, and whether they may name what stages bring.
    about: int | None = None
    in_a_stage = False

    def __init__(self, request: HttpRequest, reader: Reader, prefix: str | None = None) -> None:
        prefix = prefix or self.prefix
        is_sent = request.method == "POST" and request.POST.get("form") == prefix
        super().__init__(request.POST if is_sent else None, prefix=prefix)
        self.reader, self.state, self.campaign_id = reader, reader.state, reader.campaign.pk
        self.is_open = is_sent or request.GET.get("open") == prefix
        self.prepare()

    def prepare(self) -> None:
        """Override this to set the choices and present values, which depend on the campaign."""

    @property
    def user(self) -> User:
        assert isinstance(self.reader.user, User)
        return self.reader.user

    def offer(self, name: str, choices: Iterable[tuple[object, str]]) -> None:
        """Sets a field's choices. An optional field with nothing to choose from is hidden."""
        field, listed = self.fields[name], list(choices)
        assert isinstance(field, forms.ChoiceField)
        field.choices = listed
        if not field.required and not any(value != "" for value, _ in listed):
            field.widget = field.hidden_widget()

    def suggest(self, **values: object) -> None:
        for name, value in values.items():
            if name in self.fields:
                self.fields[name].initial = value

    def clean(self) -> dict[str, Any]:
        answers = self.cleaned_data
        for name, typed in answers.items():
            if self.fields[name].widget.attrs.get("data-rules") in ("roll", "amount"):
                answers[name] = with_stats_marked(self.state, typed)
        return answers

    def laid_out(self) -> list[Part]:
        parts = [Part("", [])]
        for field in self.visible_fields():
            if field.name in self.folds:
                parts.append(Part(self.folds[field.name], []))
            parts[-1].fields.append((self.headings.get(field.name, ""), field))
        return parts

    def rename(self, kind: Prepared, old: str, answers: dict[str, Any]) -> str:
        """Gives the thing the name that the form has, if that is a new one, and returns its name."""
        return pieces.rename(self.user, self.campaign_id, kind, old, answers.get("name", ""))

    def send(self, answers: dict[str, Any]) -> str:
        """Calls one write function, and gives what to tell the user."""
        raise NotImplementedError


def one_of(label: str, *, required: bool = True, help_text: str = "") -> forms.TypedChoiceField:
    """Returns a field for choosing one thing in the game by its id."""
    return forms.TypedChoiceField(
        label=label, coerce=int, empty_value=None, required=required, help_text=help_text
    )


def some_of(label: str, *, required: bool = True, help_text: str = "") -> forms.TypedMultipleChoiceField:
    return forms.TypedMultipleChoiceField(
        label=label, coerce=int, required=required, help_text=help_text, widget=forms.CheckboxSelectMultiple
    )


def tick(label: str, help_text: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, help_text=help_text)


def rules_box(kind: str) -> dict[str, str]:
    """The attributes of a box of the rules language. `kind` is a key of `rules_box.KINDS`, or empty."""
    return (
        {"data-rules": kind, "autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
        if kind
        else {}
    )


def short_text(
    label: str, example: str = "", *, required: bool = True, help_text: str = "", reads: str = ""
) -> forms.Field:
    widget = forms.TextInput(({"placeholder": example} if example else {}) | rules_box(reads))
    return forms.CharField(label=label, required=required, help_text=help_text, widget=widget)


def lines_of(
    label: str, example: str, *, required: bool = False, help_text: str = "", reads: str = ""
) -> forms.Field:
    widget = forms.Textarea({"rows": 2, "placeholder": example, "spellcheck": "false"} | rules_box(reads))
    return forms.CharField(label=label, required=required, help_text=help_text, widget=widget)


def long_text(label: str, example: str, rows: int = 2, reads: str = "", **options: Any) -> ProseField:
    """Returns a plain text box that is saved as it is typed."""
    field = ProseField(rows, label=label, is_bbcode=False, **options)
    field.widget.attrs |= {"placeholder": example} | rules_box(reads)
    return field


def notice_of(told: Announcement, otherwise: str = "Nothing changed.") -> str:
    lines = list(dict.fromkeys(told.lines))
    more = f" And {len(lines) - NOTICE_LINES} more." if len(lines) > NOTICE_LINES else ""
    return " ".join(lines[:NOTICE_LINES]) + more or otherwise


def forms_page(
    request: HttpRequest, reader: Reader, template: str, shown: Sequence[WorldForm], **context: Any
) -> HttpResponse:
    """Renders the forms and handles the one that was sent. If refused, it comes back open and filled in."""
    sent = next((form for form in shown if form.is_bound), None)
    result = submitted(sent, lambda **answers: _send(request, sent, answers)) if sent else 200
    if isinstance(result, HttpResponse):
        return result
    if request.method == "POST" and sent is None:
        return form_gone(request)
    context |= {
        "reader": reader,
        "forms": {form.prefix: form for form in shown},
        "examples": examples_for(reader.ruleset),
    }
    return render(request, template, context, status=result)


def _send(request: HttpRequest, form: WorldForm, answers: dict[str, Any]) -> HttpResponse:
    with transaction.atomic():
        tell(request, form.send(answers))
    # Without a fragment of its own, the browser would keep the form's and scroll past the notice.
    query = f"?open={form.prefix}" if form.stays_open else ""
    return redirect(f"{form.leads_to or request.path}{query}#main")
