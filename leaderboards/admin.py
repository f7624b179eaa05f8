"""Staff can release a held result, or void any."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.html import format_html

from common.staff import StaffPages
from games.models import Game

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
    list_display = [
        "player",
        "variant",
        "day",
        "ms",
        "moves",
        "hinted",
        "offline",
        "held",
        "doubt",
        "same_moves_as",
        "ruling",
    ]
    list_filter = [HeldFilter, "offline", "doubt", ("repeats", admin.EmptyFieldListFilter), "ruling"]
    list_select_related = ["player"]
    search_fields = ["player__username"]
    fields = readonly_fields = (
        "player",
        "variant",
        "day",
        "ended_at",
        "score",
        "ms",
        "moves",
        "offline",
        "held",
        "doubt",
        "same_moves_as",
        "ruling",
    )
    actions = ["release", "void"]
    show_full_result_count = False

    def view_on_site(self, result: Result) -> str:
        return reverse("replay", args=[result.key])

    @admin.display(description="Same moves as")
    def same_moves_as(self, result: Result) -> str:
        game = result.repeats_id and Game.objects.select_related("player").filter(pk=result.repeats_id).first()
        if not game:
            return ""
        link = reverse("my-replay", args=[game.pk])
        return format_html(
            '<a href="{}">{}, {} game of {}</a>',
            link,
            game.player.shown_name,
            game.kind,
            f"{game.played_at:%Y-%m-%d %H:%M} UTC",
        )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.action(description="Release onto boards and records", permissions=["change"])
    def release(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        if offline := results.filter(offline=True, held=False).count():
            self._warn(request, offline, "came from offline play, which no ruling puts onto boards or records")
        if hinted := results.filter(hinted=True, held=False, offline=False).count():
            self._warn(request, hinted, "had hints, which no ruling puts onto boards or records")
        if free := results.filter(hinted=False, held=False, offline=False).count():
            self._warn(request, free, "needed no release, being neither held nor void")
        if held := results.filter(held=True):
            self._rule(request, held, Result.Ruling.RELEASED)

    def _warn(self, request: HttpRequest, count: int, why: str) -> None:
        self.message_user(request, f"{count} result{pluralize(count)} {why}.", messages.WARNING)

    @admin.action(description="Void: keep off boards and records", permissions=["change"])
    def void(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        self._rule(request, results, Result.Ruling.VOID)

    def _rule(self, request: HttpRequest, results: QuerySet[Result], ruling: Result.Ruling) -> None:
        for result in results:
            rule_on(result, ruling)
            self.log_change(request, result, f"Ruled {ruling}.")
        done = "Voided" if ruling == Result.Ruling.VOID else "Released"
        self.message_user(request, f"{done} {len(results)} result{pluralize(len(results))}.")
