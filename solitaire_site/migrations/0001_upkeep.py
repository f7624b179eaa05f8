from typing import Any

from django.conf import settings
from django.db import migrations, models
from django.utils import timezone


def start_a_new_site(apps: Any, schema_editor: Any) -> None:
    """A database that has players already may have just been restored, so it gets no row."""
    if not apps.get_model(settings.AUTH_USER_MODEL).objects.exists():
        apps.get_model("solitaire_site", "Upkeep").objects.create(
            pk=1, ran_at=timezone.now(), deletes_from=timezone.now()
        )


class Migration(migrations.Migration):
    initial = True
    dependencies = [migrations.swappable_dependency(settings.AUTH_USER_MODEL)]
    operations = [
        migrations.CreateModel(
            name="Upkeep",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("ran_at", models.DateTimeField()),
                ("deletes_from", models.DateTimeField()),
            ],
        ),
        migrations.RunPython(start_a_new_site, migrations.RunPython.noop),
    ]
