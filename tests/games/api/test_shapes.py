from dataclasses import dataclass, field
from typing import Literal

import pytest
from msgspec import UNSET, Struct
from rest_framework import serializers

from games.api.shapes import Body, Shape, Shown


class Trap(Struct):
    name: str
    kind: Literal["pit", "dart"] = "pit"
    clue: str = ""
    depth: int | None = None
    effects: list[str] = []


@dataclass
class TrapDataclass:
    name: str
    kind: Literal["pit", "dart"] = "pit"
    clue: str = ""
    depth: int | None = None
    effects: list[str] = field(default_factory=list)


class NewTrap(Body):
    struct = Trap
    help_texts = {"clue": "What gives it away."}
    depth = serializers.IntegerField(default=None, max_value=9)


class KnownTrap(Shape):
    struct = Trap
    only = ["name", "depth"]
    found_by = serializers.CharField(required=False, allow_null=True)


@pytest.mark.parametrize("kind", [Trap, TrapDataclass])
def test_a_body_has_the_defaults_of_its_struct(kind):
    class Derived(Body):
        struct = kind

    body = Derived(data={"name": "Pit", "clue": "", "depth": None})
    assert body.is_valid(), body.errors
    assert kind(**body.validated_data) == kind("Pit")
    assert body.validated_data["effects"] == []


def test_a_body_keeps_types_help_texts_and_declared_limits():
    body = NewTrap(data={"kind": "net", "depth": 10, "effects": "fall"})
    assert not body.is_valid()
    assert [(name, errors[0].code) for name, errors in body.errors.items()] == [
        ("name", "required"),
        ("kind", "invalid_choice"),
        ("depth", "max_value"),
        ("effects", "not_a_list"),
    ]
    assert body.fields["clue"].help_text == "What gives it away."


def test_an_answer_holds_only_the_listed_fields_that_are_set():
    trap = Trap("Pit", clue="Loose tiles", depth=3)
    assert KnownTrap(Shown(trap, found_by=UNSET)).data == {"name": "Pit", "depth": 3}
    assert KnownTrap(Shown(trap, depth=None, found_by="Ash")).data == {
        "name": "Pit",
        "depth": None,
        "found_by": "Ash",
    }


def test_an_attribute_that_is_missing_is_a_fault_and_not_a_null():
    with pytest.raises(AttributeError, match="found_by"):
        KnownTrap().to_representation(Shown(Trap("Pit")))


def test_a_type_with_no_field_must_be_declared():
    class Nest(Struct):
        trap: Trap

    class KnownNest(Shape):
        struct = Nest

    with pytest.raises(TypeError, match="Declare it"):
        KnownNest().get_fields()
