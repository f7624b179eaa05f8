"""Staff can rename, suspend and delete accounts, and give a link that resets a password."""

from collections.abc import Iterable
from typing import Any

from allauth.account import admin as allauth_admin
from allauth.account.decorators import secure_admin_login
from allauth.socialaccount import admin as social_admin
from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.mail.links import reset_path, site_address
from accounts.models import User
from accounts.moderation.renaming import note_removal
from accounts.names import tidy_name
from accounts.players import ensure_player
from accounts.sign_in.confirmation import TRIES
from accounts.sign_in.ways_in import tell_of_change
from accounts.signals import account_changed, account_renamed
from common.limits import Limit
from common.staff import StaffPages

from .players.deleting import delete_player

admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]  # one sign-in, with its limits
admin.site.unregister(allauth_admin.EmailAddress)  # only its player can confirm one
admin.site.unregister([social_admin.SocialAccount, social_admin.SocialApp, social_admin.SocialToken])
admin.site.site_header = admin.site.site_title = settings.SITE_NAMES.get("en", "Solitaire")
RESET_LINKS = Limit("reset-links", TRIES.too_many, 20, 100)


def _change_own_password(request: HttpRequest, extra_context: Any = None) -> HttpResponse:
    """Django's page, with the site's limit on guesses and what follows any change of password."""
    if request.method == "POST":
        TRIES.count(request, request.user.pk)
    response = admin.AdminSite.password_change(admin.site, request, extra_context)
    if "Location" not in response:
        return response
    messages.success(request, _("Your password has been changed."))
    tell_of_change(request, ensure_player(request))
    return redirect("account")


admin.site.password_change = _change_own_password  # type: ignore[method-assign, assignment]


class AccountForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_username(self) -> str:
        """The model then checks the name as it will be stored, which can be longer than what was typed."""
        if not (name := tidy_name(self.cleaned_data["username"])):
            raise forms.ValidationError(self.fields["username"].error_messages["required"])
        return name


@admin.register(User)
class UserAdmin(StaffPages):
    form = AccountForm
    list_display = ["username", "is_active", "is_staff", "date_joined"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["username"]
    fields = ["username", "is_active", "is_staff", "groups", "date_joined", "last_login"]
    actions = ["suspend", "reinstate", "give_reset_link"]
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        accounts = User.objects.exclude(username=None)
        return accounts if request.user.is_superuser else accounts.filter(is_staff=False)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["date_joined", "last_login", *([] if request.user.is_superuser else ["is_staff", "groups"])]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        former_key = obj.name_key
        obj.save(update_fields=[name for name in [*form.changed_data, "name_key"] if name != "groups"])
        if former_key and former_key != obj.name_key:
            note_removal(obj, former_key)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        """Boards hear after Django's transaction. Inside it, a rename and a win could wait for each other."""
        before = self.get_object(request, object_id)
        response = super().change_view(request, object_id, *args, **kwargs)
        if before and (after := User.objects.filter(pk=before.pk).first()):
            if after.is_active != before.is_active:
                account_changed.send(User, account=after)
            if after.username != before.username:
                account_renamed.send(User, account=after)
        return response

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        """Django would list every move, and refuse because staff may not delete a result on its own."""
        accounts: Iterable[User] = objs
        games = {str(account): account.games.count() for account in accounts}
        lines = [f"{name}, with all their games ({count}), results and places" for name, count in games.items()]
        return lines, {"accounts": len(games), "games": sum(games.values())}, set(), []

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        """Without Django's one transaction, which would hold every step's locks to the end."""
        response: HttpResponse = self._delete_view(request, object_id, extra_context)  # type: ignore[attr-defined]
        return response

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_player(obj.pk)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for account in queryset:
            delete_player(account.pk)

    @admin.action(description="Suspend: sign out, and take off the boards", permissions=["change"])
    def suspend(self, request: HttpRequest, accounts: QuerySet[User]) -> None:
        self._set_active(request, accounts, False)

    @admin.action(description="Reinstate", permissions=["change"])
    def reinstate(self, request: HttpRequest, accounts: QuerySet[User]) -> None:
        self._set_active(request, accounts, True)

    @admin.action(description="Give a link that resets the password", permissions=["change"])
    def give_reset_link(self, request: HttpRequest, accounts: QuerySet[User]) -> HttpResponse:
        """On a page of its own, since a message would be stored."""
        links = []
        for account in accounts:
            RESET_LINKS.count(request, request.user.pk)
            links.append((account, site_address(request) + reset_path(account)))
            self.log_change(request, account, "Gave a link that resets the password.")
        context = self.admin_site.each_context(request) | {"title": "Links that reset a password", "links": links}
        return render(request, "admin/reset_links.html", context)

    def _set_active(self, request: HttpRequest, accounts: QuerySet[User], active: bool) -> None:
        for account in accounts:
            account.is_active = active
            account.save(update_fields=["is_active"])
            account_changed.send(User, account=account)
            self.log_change(request, account, "Reinstated." if active else "Suspended.")
        names = ", ".join(map(str, accounts))
        self.message_user(request, f"Reinstated: {names}." if active else f"Suspended, and off the boards: {names}.")
