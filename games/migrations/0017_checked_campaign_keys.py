import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0016_sent_turns")]

    operations = [
        migrations.AlterField(
            model_name="event",
            name="campaign",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.PROTECT, to="games.campaign"
            ),
        ),
        migrations.AlterField(
            model_name="figurechange",
            name="campaign",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, to="games.campaign"
            ),
        ),
    ]
