from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0012_drop_empty_reviews")]

    operations = [
        migrations.AlterModelTable("Leaver", "games_leaver"),
        migrations.RenameModel("Leaver", "ClosedAccount"),
        migrations.AlterField(
            "HintTrail",
            "cards",
            models.TextField(blank=True, help_text="Each move of cards, as `fairness/likeness.py` writes it."),
        ),
    ]
