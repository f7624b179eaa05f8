import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("account", "0009_emailaddress_unique_primary_email"),
        ("accounts", "0005_doubted_names_and_recovery_codes"),
    ]

    operations = [
        migrations.CreateModel(
            name="RemovedName",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
        ),
        migrations.AddField(
            model_name="recoverycode",
            name="seed",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="user",
            name="made_by_google",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddField(
            model_name="user",
            name="may_choose_name",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.CreateModel(
            name="ConfirmationMail",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("site", models.TextField(help_text="What the link starts with.")),
                ("language", models.CharField(max_length=10)),
                ("due_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                (
                    "address",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="account.emailaddress"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
