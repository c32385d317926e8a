"""`{% prose_box %}`, which gives a `ProseField` the composer's toolbar, saving and preview."""

import json
from typing import Any

from django import template
from django.forms import BoundField
from django.urls import reverse

from accounts.forms.editing import LOADED, EditForm, fingerprint_of
from games.pages.composer_form import ProseField
from games.pages.unsent import LabelledBox
from games.reads.unsent import Box, Kept, Unsent, kept_in

register = template.Library()
# Matches no fingerprint, so a text that does not know what it was begun on never replaces one unasked.
UNKNOWN_VERSION = "unknown"


@register.inclusion_tag("games/editor.html", takes_context=True)
def prose_box(context: template.Context, field: BoundField) -> dict[str, Any]:
    request, reader, prose, form = context["request"], context.get("reader"), field.field, field.form
    assert isinstance(prose, ProseField)
    names = {"text": field.html_name, "begun_on": f"{field.html_name}-{LOADED}"}
    if prose.audience_field:
        names["to"] = form.add_prefix(prose.audience_field)
    key = prose.box_key or f"{request.path}#{field.html_name}"
    labelled = LabelledBox(Box(request.user.pk, reader.campaign.pk if reader else None, key), names)
    kept, version = kept_in(labelled.box), fingerprint_of(field, field.initial)
    shown = Unsent(field.value() or "", begun_on=version)
    is_restored = not form.is_bound and _is_a_change(field, kept.unsent)
    if is_restored:
        shown = kept.unsent._replace(
            begun_on=kept.unsent.begun_on or (UNKNOWN_VERSION if field.initial else version)
        )
        if prose.audience_field:
            form.initial[prose.audience_field] = shown.to
    saved = Unsent(prose.to_python(field.initial), begun_on=version)
    return {
        "reader": reader,
        "field": field,
        "textarea": field.field.widget.render(field.html_name, shown.text, _attributes(field)),
        "begun_on": shown.begun_on,
        "is_restored": is_restored,
        "saved_text": saved.text if isinstance(form, EditForm) else "",
        "is_outdated": shown.begun_on != version,
        "labelled": labelled,
        "url": reverse("keep_unsent", query={"box": labelled.label}),
        "state": box_state(labelled, kept, form.is_bound, saved),
    }


def _is_a_change(field: BoundField, unsent: Unsent) -> bool:
    unchanged = (unsent.begun_on, fingerprint_of(field, field.initial))
    return bool(unsent.text) and fingerprint_of(field, unsent.text) not in unchanged


def _attributes(field: BoundField) -> dict[str, Any]:
    return field.build_widget_attrs({"id": field.auto_id})


@register.simple_tag
def box_state(labelled: LabelledBox, kept: Kept, was_sent: bool, saved: Unsent | None = None) -> str:
    """What js/unsent.js starts from. `saved` is the text that the box changes, and a new post has none."""
    return json.dumps(
        {
            "label": labelled.label,
            "names": labelled.names,
            "kept": kept.unsent._asdict(),
            "displaced": kept.displaced and kept.displaced._asdict(),
            "saved": saved and saved._asdict(),
            "wasSent": was_sent,
        }
    )
