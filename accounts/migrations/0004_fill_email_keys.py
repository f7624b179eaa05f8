from typing import Any

from django.db import migrations

from accounts.mail.addresses import address_key


def fill_keys(apps: Any, schema_editor: Any) -> None:
    """Accounts that already have one address all keep it."""
    accounts = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    seen = set()
    for pk, email in accounts.exclude(email="").order_by("pk").values_list("pk", "email"):
        key = address_key(email)
        accounts.filter(pk=pk).update(email_key=key, shares_email=key in seen)
        seen.add(key)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_email_keys_and_reset_mails")]
    operations = [migrations.RunPython(fill_keys, migrations.RunPython.noop)]
