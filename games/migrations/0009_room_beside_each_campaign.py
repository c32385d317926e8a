from django.db import migrations


class Migration(migrations.Migration):
    """With room in its page, a campaign's row is replaced there, and no index is written."""

    dependencies = [("games", "0008_shelves")]

    operations = [
        migrations.RunSQL(
            "ALTER TABLE games_campaign SET (fillfactor = 50)",
            "ALTER TABLE games_campaign RESET (fillfactor)",
        )
    ]
