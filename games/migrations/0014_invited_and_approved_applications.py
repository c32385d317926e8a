from django.contrib.postgres.fields import ArrayField
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0013_unsent_text_of_any_box")]

    operations = [
        migrations.AddField(
            "application", "earlier_characters", ArrayField(models.TextField(), default=list)
        ),
        migrations.AddField("application", "is_approved", models.BooleanField(default=False)),
        migrations.AddField("application", "is_invited", models.BooleanField(default=False)),
        # Only a GM puts someone in line without a character.
        migrations.RunSQL(
            "UPDATE games_application SET is_invited = true WHERE \"character\" = ''", migrations.RunSQL.noop
        ),
    ]
