"""Search had each word twice: as typed, for the sake of stop words, and stemmed. Now every word is stemmed."""

from django.db import migrations, models

CREATE = """
    CREATE TEXT SEARCH DICTIONARY english_every_word (TEMPLATE = snowball, LANGUAGE = english);
    CREATE TEXT SEARCH CONFIGURATION english_every_word (COPY = pg_catalog.english);
    ALTER TEXT SEARCH CONFIGURATION english_every_word
        ALTER MAPPING REPLACE english_stem WITH english_every_word
"""
DROP = """
    DROP TEXT SEARCH CONFIGURATION english_every_word;
    DROP TEXT SEARCH DICTIONARY english_every_word
"""


class Migration(migrations.Migration):
    dependencies = [("games", "0027_quotas_and_expiry")]

    operations = [
        migrations.AddField("campaign", "last_posts", models.JSONField(default=dict, db_default={})),
        migrations.RunSQL(CREATE, DROP),
    ]
