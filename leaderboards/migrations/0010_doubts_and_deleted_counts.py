from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboards", "0009_seasons"),
    ]

    operations = [
        migrations.CreateModel(
            name="DeletedCount",
            fields=[
                ("day", models.DateField(primary_key=True, serialize=False)),
                ("figures", models.JSONField(default=dict)),
            ],
        ),
        migrations.AlterField(
            model_name="result",
            name="doubt",
            field=models.CharField(
                choices=[
                    ("pace", "faster than a hand"),
                    ("copied", "follows hints that were shown"),
                    ("late", "ended after its replays were opened"),
                    ("none", "none"),
                ],
                db_default="none",
                default="none",
                max_length=6,
            ),
        ),
    ]
