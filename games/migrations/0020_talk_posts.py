import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0019_task_failures")]

    operations = [
        migrations.CreateModel(
            name="TalkPost",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "campaign_id", "post", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("post", models.IntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="games.campaign"
                    ),
                ),
            ],
        ),
    ]
