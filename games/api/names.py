"""Renaming a character, a room or an item, and erasing a name."""

from typing import get_args

from rest_framework import serializers

from engine.history.renaming.known_names import Kind
from games.api.endpoint import Endpoint, operation
from games.api.shapes import Body, Shape
from games.reads.names import NameChange
from games.writes.names import Changed, change_name


class NewName(Body):
    name = serializers.CharField(help_text="As it is now. To erase, it may also be a name of the past.")
    new_name = serializers.CharField(default="", allow_blank=True, help_text="An erasure may leave it out.")
    erase = serializers.BooleanField(default=False, help_text="Replace it in all of the past too, for good.")
    kind = serializers.ChoiceField(get_args(Kind), required=False, help_text="Chooses between namesakes.")
    id = serializers.IntegerField(required=False, help_text="Of a character or room, among namesakes.")
    report = serializers.IntegerField(
        required=False, min_value=1, max_value=2**63 - 1, help_text="The report that a site's admin acts on."
    )


class ChangedName(Shape):
    struct = Changed
    help_texts = {"posts": "Those whose own words still spell an erased name."}


class Names(Endpoint):
    @operation(body=NewName, answer=ChangedName)
    def post(self, campaign_id: int) -> Changed:
        """For a GM, or for the site's admin with a report. It works in an archived campaign too."""
        report = self.body.pop("report", None)
        return change_name(self.user, campaign_id, NameChange(**self.body), report)
