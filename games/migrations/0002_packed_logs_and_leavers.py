import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.migrations.exceptions import IrreversibleError


def keep_packed_logs(apps: Apps, schema_editor: object) -> None:
    if apps.get_model("games", "PackedLog").objects.exists():
        raise IrreversibleError("Going back would lose the logs that have been packed. Restore a backup instead.")


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_sent_forms_and_former_names"),
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Leaver",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PackedLog",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="packed_log",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("data", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="packed",
            field=models.BooleanField(db_default=False, default=False, help_text="Its log is a `PackedLog`."),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("packed", False), models.Q(("status", "playing"), _negated=True)),
                fields=["id"],
                name="games_to_pack",
            ),
        ),
        migrations.RunPython(migrations.RunPython.noop, keep_packed_logs),
    ]
