"""A box for a character's stats, typed as names and numbers."""

from typing import Any

from django import forms

from engine.mechanics.amounts import read_figures
from engine.refusal import Refusal


class StatsField(forms.CharField):
    """Reads "dex 3, Str: −1", or the same a line each."""

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, dict):
            return ", ".join(f"{name} {number}" for name, number in value.items())
        return value

    def clean(self, value: Any) -> dict[str, int]:
        try:
            return read_figures(super().clean(value))
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
