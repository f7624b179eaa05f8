"""Reading one field of a request, where a whole form would be too slow or too much."""

from typing import Any

from django import forms


def cleaned(field: forms.Field, sent: object, otherwise: Any = None) -> Any:
    """What was sent, as the field reads it, or `otherwise` if the field refuses it."""
    try:
        return field.clean(sent)
    except forms.ValidationError:
        return otherwise
