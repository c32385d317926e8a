"""A form that knows which version it was loaded from, so that it saves only what its user changed."""

from hashlib import sha256
from typing import Any

from django import forms
from django.http import QueryDict

LOADED = "loaded"
CLASH = "This was changed in another tab or by someone else after you began"


class Prose(forms.Textarea):
    """By this widget's name, templates/field.html knows to keep its text."""


class KeptField(forms.CharField):
    """A long text box, which is kept as it is typed, with the rest of its form. Show it with fields.html."""

    widget = Prose
    is_bbcode = False
    # For a text that is written on more than one page.
    box_key = ""

    def __init__(self, rows: int, **options: Any) -> None:
        super().__init__(**options)
        # What the browser restores by itself comes without the version that it was begun on.
        self.widget.attrs |= {"rows": rows, "autocomplete": "off"}


class EditForm(forms.Form):
    """Give it the present values as `initial`, on a POST too. With none, it is an ordinary form.

    A field that the user left alone takes its present value. One that both they and someone else changed is
    a clash: nothing is saved, and the form comes back with both values. Sending it again then saves theirs.
    """

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        # The present value of each field that has a clash, in words.
        self.clashes: dict[str, str] = {}
        # For each field that shows a draft, the fingerprint of the value that the draft was begun on.
        self._begun_on: dict[str, str] = {}

    @property
    def version(self) -> str:
        """For the hidden field: a fingerprint of each present value, which the page is about to show."""
        if not self.initial or (self.is_bound and not self._loaded):
            return ""
        values = {each.name: fingerprint_of(each, each.initial) for each in self} | self._begun_on
        return " ".join(f"{_fingerprint(name)}:{value}" for name, value in values.items())

    @property
    def version_name(self) -> str:
        return self.add_prefix(LOADED)

    def resume(self, field: forms.BoundField, value: Any, version: str) -> None:
        """Shows a draft's `value`, typed on `version`. A field that it left alone shows its present value."""
        then = _parts_of(version).get(_fingerprint(field.name)) or fingerprint_of(field, field.initial)
        if fingerprint_of(field, value) != then:
            self._begun_on[field.name] = then
            field.initial = value  # type: ignore[misc]

    def full_clean(self) -> None:
        if self.is_bound and self._loaded:
            self._merge()
        super().full_clean()
        for name, present in self.clashes.items():
            self.add_error(name, _clash(self[name], present))
        if self.clashes:
            self.add_error(None, "Nothing is saved yet. Look at what was changed meanwhile, then save again.")

    @property
    def _loaded(self) -> dict[str, str]:
        return _parts_of(self.data.get(self.version_name, ""))

    def _merge(self) -> None:
        assert isinstance(self.data, QueryDict)
        merged, loaded = self.data.copy(), self._loaded
        for field in self:
            # A box whose unsent text was restored says which version that text was begun on.
            then = self.data.get(f"{field.html_name}-{LOADED}") or loaded.get(_fingerprint(field.name))
            sent, now = fingerprint_of(field, field.data), fingerprint_of(field, field.initial)
            if then in (None, sent) and sent != now:
                merged.setlist(field.html_name, as_sent(field))
            elif now not in (then, sent):
                self.clashes[field.name] = _in_words(field)
        self.data = merged


def _parts_of(version: str) -> dict[str, str]:
    pairs = (each.partition(":") for each in version.split())
    return {name: value for name, _, value in pairs}


def _fingerprint(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:12]


def fingerprint_of(field: forms.BoundField, value: Any) -> str:
    """The same for a value as it is stored and as a browser sends it back."""
    try:
        value = field.field.to_python(value)
    except forms.ValidationError:
        value = str(value)
    if isinstance(value, str):
        value = value.splitlines()
    elif isinstance(value, list):
        value = sorted(value)
    return _fingerprint(repr(value))


def as_sent(field: forms.BoundField) -> list[str]:
    """The present value, as a browser would send it."""
    if isinstance(field.field, forms.BooleanField):
        return ["on"] if field.initial else []
    shown: str | list[str] | None = field.field.widget.format_value(field.initial)
    return shown if isinstance(shown, list) else [shown or ""]


def _in_words(field: forms.BoundField) -> str:
    labels = {str(value): str(label) for value, label in getattr(field.field, "choices", ())}
    return ", ".join(labels.get(each, each) for each in as_sent(field))


def _clash(field: forms.BoundField, present: str) -> str:
    if not present:
        return f"{CLASH}. It is now empty."
    if isinstance(field.field.widget, forms.Textarea):
        return f"{CLASH}. Copy what you want to keep into your text."
    return f"{CLASH}. It is now “{present}”."
