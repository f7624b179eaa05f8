from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef

from accounts.moderation.models import name_digest


def confirm_stored_addresses(apps: Any, schema_editor: Any) -> None:
    """allauth lets one account have an address, so those that share one keep it on their own row alone."""
    database = schema_editor.connection.alias
    addresses = apps.get_model("account", "EmailAddress")
    accounts = apps.get_model("accounts", "User").objects.using(database).exclude(email="").filter(shares_email=False)
    addresses.objects.using(database).all().delete()  # they were copies, which no mail went to
    addresses.objects.using(database).bulk_create(
        [
            addresses(user_id=pk, email=email.lower(), verified=True, primary=True)
            for pk, email in accounts.values_list("pk", "email")
        ],
        batch_size=1000,
    )


def mark_accounts_that_google_made(apps: Any, schema_editor: Any) -> None:
    """One that has since chosen a password cannot be told from one that added Google, and is treated as that is."""
    links = apps.get_model("socialaccount", "SocialAccount").objects.filter(user=OuterRef("pk"))
    accounts = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    accounts.filter(Exists(links), password__startswith="!").update(made_by_google=True)


def remove_former_names(apps: Any, schema_editor: Any) -> None:
    """So far only staff have renamed accounts."""
    database = schema_editor.connection.alias
    former, removed = apps.get_model("accounts", "FormerName").objects, apps.get_model("accounts", "RemovedName")
    keys = set(former.using(database).values_list("name_key", flat=True))
    removed.objects.using(database).bulk_create([removed(name_digest(key)) for key in keys], ignore_conflicts=True)
    accounts = apps.get_model("accounts", "User").objects.using(database)
    accounts.filter(Exists(former.filter(account=OuterRef("pk")))).update(may_choose_name=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_confirmed_addresses_and_removed_names"),
        ("socialaccount", "0006_alter_socialaccount_extra_data"),
    ]
    operations = [
        migrations.RunPython(confirm_stored_addresses, migrations.RunPython.noop),
        migrations.RunPython(mark_accounts_that_google_made, migrations.RunPython.noop),
        migrations.RunPython(remove_former_names, migrations.RunPython.noop),
    ]
