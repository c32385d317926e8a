from django.db import migrations


class Migration(migrations.Migration):
    """Most appends replace the state. Kept outside its row, each would write to a second table as well."""

    dependencies = [("games", "0005_trials_and_solo_games")]

    operations = [
        migrations.RunSQL(
            "ALTER TABLE games_campaign ALTER whole_state SET STORAGE MAIN",
            "ALTER TABLE games_campaign ALTER whole_state SET STORAGE EXTENDED",
        )
    ]
