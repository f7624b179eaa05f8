from typing import Any

from django.db import migrations


def drop(apps: Any, schema_editor: Any) -> None:
    """Early releases stored a review with nothing in it when time ran out. Its game can be reviewed afresh."""
    reviews = apps.get_model("games", "Review").objects.using(schema_editor.connection.alias)
    reviews.filter(depth=None, proved=False, accuracy=None).delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0011_kept_deals_count_once")]
    operations = [migrations.RunPython(drop, migrations.RunPython.noop)]
