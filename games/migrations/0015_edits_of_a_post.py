from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0014_invited_and_approved_applications")]

    operations = [
        migrations.AddField(
            model_name="post", name="edits", field=models.TextField(db_default="", default="")
        ),
    ]
