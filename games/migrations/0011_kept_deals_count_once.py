from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import Exists, OuterRef


def make_second_copies_practice(apps: Apps, schema_editor: object) -> None:
    """Kept deals, not yet begun, of a deck that a guest's joining has given their player twice."""
    Game = apps.get_model("games", "Game")
    same = {name: OuterRef(name) for name in ("player", "variant", "deck")}
    begun = Game.objects.filter(**same, kind__in=["new", "offline"], moves__gt=0)
    Game.objects.filter(Exists(begun), kind="offline", status="playing", moves=0).update(kind="practice")


class Migration(migrations.Migration):
    dependencies = [("games", "0010_coach_moves")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="unfinished_at",
            field=models.DateTimeField(
                blank=True, help_text="When that browser was last known to have this deal in play.", null=True
            ),
        ),
        migrations.RunPython(make_second_copies_practice, migrations.RunPython.noop),
    ]
