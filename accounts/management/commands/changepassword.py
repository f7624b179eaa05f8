import getpass
from typing import Any

from django.contrib.auth.management.commands import changepassword

from accounts.models import User
from accounts.sign_in.ways_in import after_new_password


class Command(changepassword.Command):
    help = "Change an account's password, and say what else can still open it."

    def handle(self, *args: Any, **options: Any) -> str:
        done = super().handle(*args, **options)
        account = User.objects.get(username=options["username"] or getpass.getuser())
        return f"{done}\n{after_new_password(account)}"
