"""A form's drafts: the unsent text of each long box, together with the rest of the form."""

from django.forms import BaseForm, BoundField, FileInput, PasswordInput
from django.http import HttpRequest, QueryDict

from accounts.forms.editing import LOADED, EditForm, KeptField, as_sent, fingerprint_of
from games.pages.unsent import LabelledBox
from games.reads.unsent import Box, Unsent


def box_of(request: HttpRequest, campaign_id: int | None, field: BoundField, page: str = "") -> LabelledBox:
    """`page` is the address of the form, if that is not the request's own."""
    assert isinstance(field.field, KeptField)
    key = field.field.box_key or f"{page or request.path}#{field.html_name}"
    names = {"text": field.html_name, "begun_on": f"{field.html_name}-{LOADED}"}
    return LabelledBox(Box(request.user.pk or 0, campaign_id, key), names, list(rest_as_shown(field.form)))


def is_a_change(field: BoundField, unsent: Unsent) -> bool:
    unchanged = (unsent.begun_on, fingerprint_of(field, field.initial))
    return bool(unsent.text) and fingerprint_of(field, unsent.text) not in unchanged


def rest_as_shown(form: BaseForm) -> dict[str, list[str]]:
    """The first values of the fields that are kept with a draft, and the version that they are of."""
    rest = {field.html_name: as_sent(field) for field in _ordinary_fields(form)}
    if rest and isinstance(form, EditForm):
        rest[form.version_name] = [form.version]
    return rest


def restore_rest(form: BaseForm, unsent: Unsent) -> None:
    typed = QueryDict(unsent.to)
    for field in _ordinary_fields(form) if typed else ():
        widget = field.field.widget
        if widget.value_omitted_from_data(typed, {}, field.html_name):
            continue
        value = widget.value_from_datadict(typed, {}, field.html_name)
        if isinstance(form, EditForm):
            form.resume(field, value, typed.get(form.version_name, ""))
        else:
            field.initial = value  # type: ignore[misc]


def _ordinary_fields(form: BaseForm) -> list[BoundField]:
    return [
        each
        for each in form.visible_fields()
        if not isinstance(each.field, KeptField)
        and not isinstance(each.field.widget, PasswordInput | FileInput)
    ]
