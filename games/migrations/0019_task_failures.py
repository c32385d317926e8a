from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0018_shelf_keys_in_a_column")]

    operations = [migrations.RenameModel("Setback", "TaskFailure")]
