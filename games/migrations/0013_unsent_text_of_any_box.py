import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    """Unsent text was kept by thread. Now it is kept by box, of which a thread's composer is one."""

    dependencies = [("games", "0012_page_of_a_notice")]

    operations = [
        migrations.RunSQL(
            [
                "ALTER TABLE games_unsentpost ADD box text",
                "UPDATE games_unsentpost SET box = campaign_id || '/' || thread",
                "ALTER TABLE games_unsentpost DROP CONSTRAINT games_unsentpost_pkey, "
                "ADD PRIMARY KEY (user_id, box)",
                "ALTER TABLE games_unsentpost ALTER campaign_id DROP NOT NULL",
            ],
            state_operations=[
                migrations.AddField("unsentpost", "box", models.TextField()),
                migrations.AlterField(
                    "unsentpost",
                    "pk",
                    models.CompositePrimaryKey(
                        "user_id", "box", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                migrations.AlterField(
                    "unsentpost",
                    "campaign",
                    models.ForeignKey(
                        "games.campaign", django.db.models.deletion.CASCADE, null=True, db_index=False
                    ),
                ),
            ],
        ),
        migrations.AddField("unsentpost", "begun_on", models.TextField(default="")),
        migrations.AddField(
            "unsentpost",
            "displaced",
            django.contrib.postgres.fields.ArrayField(models.TextField(), default=list),
        ),
    ]
