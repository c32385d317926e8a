from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0028_last_posts_and_one_stemmer")]

    operations = [
        migrations.AddField("campaign", "state_due_seq", models.IntegerField(default=0, db_default=0)),
    ]
