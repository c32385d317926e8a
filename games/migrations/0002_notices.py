import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="MailChoice",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "user_id", "kind", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "kind",
                    models.TextField(
                        choices=[
                            ("turn", "A turn is out"),
                            ("deadline", "The deadline is near and you have not acted"),
                            ("whisper", "You were whispered to"),
                            ("mention", "You were mentioned"),
                            ("seat", "There is news of your seat or application"),
                            ("desk", "A campaign that you run needs you"),
                        ]
                    ),
                ),
                (
                    "when",
                    models.TextField(
                        choices=[("at_once", "At once"), ("daily", "Daily"), ("never", "Never")]
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("url", models.TextField()),
                ("quiet_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_gone", models.BooleanField(default=False)),
                ("sent_at", models.DateTimeField(null=True)),
                ("problem", models.TextField(default="")),
                ("problem_at", models.DateTimeField(null=True)),
                (
                    "campaign",
                    models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, to="games.campaign"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ChannelMessage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now, null=True)),
                ("failures", models.IntegerField(default=0)),
                (
                    "kind",
                    models.TextField(choices=[("turn", "Turn"), ("reminder", "Reminder"), ("test", "Test")]),
                ),
                ("turn", models.IntegerField()),
                ("post", models.IntegerField(null=True)),
                ("text", models.TextField(default="")),
                (
                    "webhook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to="games.webhook",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now, null=True)),
                ("failures", models.IntegerField(default=0)),
                (
                    "kind",
                    models.TextField(
                        choices=[
                            ("turn", "A turn is out"),
                            ("deadline", "The deadline is near and you have not acted"),
                            ("whisper", "You were whispered to"),
                            ("mention", "You were mentioned"),
                            ("seat", "There is news of your seat or application"),
                            ("desk", "A campaign that you run needs you"),
                        ]
                    ),
                ),
                ("turn", models.IntegerField()),
                ("post", models.IntegerField(null=True)),
                ("text", models.TextField(default="")),
                ("is_read", models.BooleanField(default=False)),
                ("in_digest", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="games.campaign"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["user", "id"], name="notices_of_user"),
                    models.Index(
                        condition=models.Q(("is_read", False)), fields=["user"], name="notices_unread"
                    ),
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="notices_due"
                    ),
                ],
            },
        ),
    ]
