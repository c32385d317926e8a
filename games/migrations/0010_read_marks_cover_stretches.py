from django.db import migrations

import games.models.pending


class Migration(migrations.Migration):
    """A mark that was one seq covers all up to it."""

    dependencies = [("games", "0009_room_beside_each_campaign")]

    operations = [
        migrations.RenameField("readmark", "seq", "shown"),
        migrations.RunSQL(
            "ALTER TABLE games_readmark ALTER shown TYPE int4multirange "
            "USING int4multirange(int4range(0, shown, '[]'))",
            state_operations=[
                migrations.AlterField("readmark", "shown", games.models.pending.StretchesField())
            ],
        ),
    ]
