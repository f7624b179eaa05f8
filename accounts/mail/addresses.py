"""Email addresses, however they are spelled."""

import re
from contextlib import suppress
from typing import Any

from django import forms
from django.core.validators import validate_email
from django.utils.encoding import punycode

LONGEST = 254


def address_key(address: str) -> str:
    """The same for addresses that differ only in case, needless quotes or the form of the domain."""
    mailbox, at, domain = address.strip().lower().rpartition("@")
    if quoted := re.fullmatch(r'"(.+)"', mailbox):
        mailbox = re.sub(r"\\(.)", r"\1", quoted[1])
    with suppress(UnicodeError):
        domain = punycode(domain)
    return mailbox + at + domain


def mailbox_key(address: str) -> str:
    """The same for addresses that many hosts deliver to one person: s.ita+cards@ and sita@."""
    mailbox, at, domain = address_key(address).rpartition("@")
    return mailbox.partition("+")[0].replace(".", "") + at + domain


class AddressField(forms.EmailField):
    """Checks an address as it will be stored and sent, which can be longer than what was typed."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=LONGEST, widget=forms.EmailInput({"autocomplete": "email"}), **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()

    def run_validators(self, value: str) -> None:
        super().run_validators(value)
        key = address_key(value)
        if not key.isascii() or len(key) > LONGEST:
            raise forms.ValidationError(validate_email.message, code="invalid")
