"""Staff can release a held result, or void any."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.urls import reverse

from accounts.admin import StaffPages

from .models import Result
from .results.storage import rule_on


class HeldFilter(admin.SimpleListFilter):
    """The queue for staff. A void result is stored as held too, but waits for nobody."""

    title, parameter_name = "held", "held__exact"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("1", "Waiting for a ruling"), ("0", "Not held")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Result]) -> QuerySet[Result]:
        if self.value() == "1":
            return queryset.filter(held=True, ruling="")
        return queryset.filter(held=False) if self.value() == "0" else queryset


@admin.register(Result)
class ResultAdmin(StaffPages):
    list_display = ["player", "variant", "day", "ms", "moves", "hinted", "held", "ruling"]
    list_filter = [HeldFilter, "ruling"]
    list_select_related = ["player"]
    search_fields = ["player__username"]
    fields = readonly_fields = ("player", "variant", "day", "ended_at", "piles", "ms", "moves", "held", "ruling")
    actions = ["release", "void"]
    show_full_result_count = False

    def view_on_site(self, result: Result) -> str:
        return reverse("replay", args=[result.key])

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.action(description="Release onto boards and records", permissions=["change"])
    def release(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        self._rule(request, results, Result.Ruling.RELEASED)

    @admin.action(description="Void: keep off boards and records", permissions=["change"])
    def void(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        self._rule(request, results, Result.Ruling.VOID)

    def _rule(self, request: HttpRequest, results: QuerySet[Result], ruling: Result.Ruling) -> None:
        for result in results:
            rule_on(result, ruling)
            self.log_change(request, result, f"Ruled {ruling}.")
        done = "Voided" if ruling == Result.Ruling.VOID else "Released"
        self.message_user(request, f"{done} {len(results)} result{pluralize(len(results))}.")
