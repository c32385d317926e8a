"""A state with shelves was a line of their keys, and then its JSON. Each part gets a column."""

from django.contrib.postgres.fields import ArrayField
from django.db import migrations, models

SPLIT = """
    UPDATE games_{model} SET
        shelf_keys = string_to_array(split_part(state_json, chr(10), 1), ' '),
        state_json = substr(state_json, strpos(state_json, chr(10)) + 1)
    WHERE left(state_json, 1) <> '{{'
"""
JOIN = """
    UPDATE games_{model} SET state_json = array_to_string(shelf_keys, ' ') || chr(10) || state_json
    WHERE cardinality(shelf_keys) > 0
"""


class Migration(migrations.Migration):
    dependencies = [("games", "0017_checked_campaign_keys")]

    operations = [
        operation
        for model in ("campaign", "snapshot")
        for operation in (
            migrations.RenameField(model, "whole_state", "state_json"),
            migrations.AlterField(model, "state_json", models.TextField(default="{}")),
            migrations.AddField(model, "shelf_keys", ArrayField(models.TextField(), default=list)),
            migrations.RunSQL(SPLIT.format(model=model), JOIN.format(model=model)),
        )
    ]
