from typing import Any

from django.db import migrations
from django.db.models import F

LEAST_MS_A_CARD = 250


def fill(apps: Any, schema_editor: Any) -> None:
    """The first release held a result only under 100 ms a move, and gave no reason. What it let stand still stands."""
    unjudged = apps.get_model("leaderboards", "Result").objects.using(schema_editor.connection.alias).filter(doubt="")
    unruled = unjudged.filter(ruling="")
    unruled.filter(held=False, ms__lt=LEAST_MS_A_CARD * F("moves")).update(ruling="released")
    unruled.filter(held=True).update(doubt="pace")
    unjudged.update(doubt="none")


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0010_doubts_and_deleted_counts")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
