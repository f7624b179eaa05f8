"""Staff can rename and suspend accounts."""

from typing import Any

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from .models import User
from .signals import account_changed

admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]  # one sign-in, with its limits
admin.site.site_header = admin.site.site_title = "Solitaire"


@admin.register(User)
class UserAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["username", "is_active", "is_staff", "date_joined"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["username"]
    fields = ["username", "is_active", "is_staff", "groups", "date_joined", "last_login"]
    actions = ["suspend", "reinstate"]
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        accounts = User.objects.exclude(username=None)
        return accounts if request.user.is_superuser else accounts.filter(is_staff=False)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["date_joined", "last_login", *([] if request.user.is_superuser else ["is_staff", "groups"])]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.save()
        if "is_active" in form.changed_data:
            account_changed.send(User, account=obj)

    @admin.action(description="Suspend: sign out, and take off the boards", permissions=["change"])
    def suspend(self, request: HttpRequest, accounts: QuerySet[User]) -> None:
        self._set_active(request, accounts, False)

    @admin.action(description="Reinstate", permissions=["change"])
    def reinstate(self, request: HttpRequest, accounts: QuerySet[User]) -> None:
        self._set_active(request, accounts, True)

    def _set_active(self, request: HttpRequest, accounts: QuerySet[User], active: bool) -> None:
        for account in accounts:
            account.is_active = active
            account.save(update_fields=["is_active"])
            account_changed.send(User, account=account)
            self.log_change(request, account, "Reinstated." if active else "Suspended.")
