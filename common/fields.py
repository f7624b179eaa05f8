"""Reading what a request sent, for views that show no form of Django's."""

from typing import Any

from django import forms


def cleaned(field: forms.Field, sent: object, otherwise: Any = None) -> Any:
    """What was sent, as the field reads it, or `otherwise` if the field refuses it."""
    try:
        return field.clean(sent)
    except forms.ValidationError:
        return otherwise


def valid_data(form: forms.Form) -> dict[str, Any]:
    """Raises ValidationError with the form's errors, for a view that shows them with its other refusals."""
    if not form.is_valid():
        raise forms.ValidationError(form.errors.as_data())
    return form.cleaned_data
