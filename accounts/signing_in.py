"""django-allauth, fitted to our names."""

from typing import Any

from allauth.account import forms, views
from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from .confirming import WRONG_PASSWORD
from .email import EMAIL_TAKEN
from .models import NAME_TAKEN, User
from .names import name_key, tidy_name, validate_name


class Adapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": _("That name and password do not match."),
        "too_many_login_attempts": _("Too many wrong passwords. Try again in five minutes."),
        "enter_current_password": WRONG_PASSWORD,
        "email_taken": EMAIL_TAKEN,
        "username_taken": NAME_TAKEN,
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = tidy_name(username)
        validate_name(name)
        if not shallow and User.objects.named(name).exists():
            raise ValidationError(NAME_TAKEN)
        return name

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:  # not an address at all, such as http://[
            return False

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> Any:
        with transaction.atomic():
            return super().save_user(request, user, form, commit)


class OurWording:
    fields: dict[str, Any]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)
        if "password1" in self.fields:
            self.fields["password1"].help_text = _("At least 8 characters, and not a common password.")


class ChangePasswordForm(OurWording, forms.ChangePasswordForm):
    pass


class NewPasswordForm(OurWording, forms.ResetPasswordKeyForm):
    pass


class SignInForm(OurWording, forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Name")

    def clean_login(self) -> str:
        # Failed attempts are counted by this text, so every spelling of a name must give the same.
        return name_key(self.cleaned_data["login"])


class SignUpForm(OurWording, forms.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Name")
        self.fields["username"].help_text = _("Shown on the leaderboard.")
        self.fields["email"].label = _("Email (optional)")
        self.fields["email"].help_text = _("Used only to reset a forgotten password.")


class SignInView(views.LoginView):
    def form_invalid(self, form: SignInForm) -> HttpResponse:
        response: HttpResponse = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, "too_many_login_attempts"):
            response.status_code = 429
        return response


class SignUpView(views.SignupView):
    def form_valid(self, form: SignUpForm) -> HttpResponse:
        try:
            response: HttpResponse = super().form_valid(form)
        except IntegrityError:  # the name went to somebody else while the password was being hashed
            form.add_error("username", NAME_TAKEN)
            response = self.form_invalid(form)
        return response
