"""Making, joining, looking at and leaving circles. They are for accounts, as boards are."""

import unicodedata
import uuid

from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count, Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.language import digits
from accounts.names import tidy_name
from accounts.nicknames import problem_text
from accounts.players import ensure_player, lock_player
from games.daily import today
from leaderboards.boards import week_of
from leaderboards.friends import INVITATIONS, render_friends
from leaderboards.live import is_poll, unchanged, version_of

from .models import Circle, Member
from .tables import days_boards, weeks_results, weeks_table

LONGEST_NAME = 40
MOST_MEMBERS = 200
MOST_CIRCLES = 20


def _mine(request: HttpRequest, pk: uuid.UUID) -> Circle:
    return get_object_or_404(Circle, pk=pk, members__player=request.user.pk or 0)


def _owned(request: HttpRequest, pk: uuid.UUID) -> Circle:
    circle = _mine(request, pk)
    if not circle.is_owned_by(request.user.pk):
        raise Http404
    return circle


@transaction.atomic
def _enter(request: HttpRequest, circle: Circle) -> None:
    lock_player(player := ensure_player(request))
    get_object_or_404(Circle.objects.select_for_update(), pk=circle.pk)
    if player.memberships.count() >= MOST_CIRCLES:
        raise ValidationError(_("You can be in at most %(most)s circles.") % {"most": digits(MOST_CIRCLES)})
    if circle.members.count() >= MOST_MEMBERS:
        raise ValidationError(_("A circle has at most %(most)s members.") % {"most": digits(MOST_MEMBERS)})
    Member.objects.get_or_create(circle=circle, player=player)


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect(f"{reverse('account_login')}?next={reverse('friends')}")
    INVITATIONS.count(request, request.user.pk)
    name = tidy_name(request.POST.get("name", ""))
    try:
        printable = all(unicodedata.category(char) not in ("Cc", "Cs") for char in name)
        if not (printable and any(map(str.isalnum, name)) and len(name) <= LONGEST_NAME):
            message = _("A circle’s name needs a letter or digit, and can have %(most)s characters.")
            raise ValidationError(message % {"most": digits(LONGEST_NAME)})
        with transaction.atomic():
            _enter(request, circle := Circle.objects.create(name=name))
    except ValidationError as error:
        return render_friends(request, 400, circle_problem=problem_text(error))
    return redirect(circle)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, invite: uuid.UUID) -> HttpResponse:
    circle, problem = Circle.objects.filter(invite=invite, members__isnull=False).first(), ""
    if circle and circle.members.filter(player=request.user.pk or 0).exists():
        return redirect(circle)
    if circle and request.method == "POST" and request.user.is_authenticated:
        try:
            _enter(request, circle)
            return redirect(circle)
        except ValidationError as error:
            problem = problem_text(error)
    status = 404 if circle is None else 400 if problem else 200
    return render(request, "circles/join.html", {"circle": circle, "problem": problem}, status=status)


@never_cache
@require_safe
@login_required
def show(request: HttpRequest, pk: uuid.UUID) -> HttpResponse:
    circle, day = _mine(request, pk), today()
    facts = [rows.aggregate(Count("pk"), Sum("pk")) for rows in (circle.members.all(), weeks_results(circle, day))]
    if answer := unchanged(request, version := version_of(day, facts)):
        return answer
    members = list(circle.members.filter(player__is_active=True).select_related("player"))
    context = {
        "circle": circle,
        "today": day,
        "week": week_of(day),
        "version": version,
        "owner": members[0],
        "members": members,
        "boards": days_boards(circle, day, request.user.pk),
        "table": weeks_table(circle, members, day),
        "link": request.build_absolute_uri(reverse("join-circle", args=[circle.invite])),
    }
    return render(request, "circles/live.html" if is_poll(request) else "circles/circle.html", context)


@require_POST
def leave(request: HttpRequest, pk: uuid.UUID) -> HttpResponse:
    _mine(request, pk).members.filter(player=request.user.pk).delete()
    Circle.objects.filter(pk=pk, members=None).delete()
    return redirect("friends")


@require_POST
def remove(request: HttpRequest, pk: uuid.UUID, member: int) -> HttpResponse:
    circle = _owned(request, pk)
    circle.members.filter(pk=member).exclude(player=request.user.pk).delete()
    return redirect(circle)


@require_POST
def renew(request: HttpRequest, pk: uuid.UUID) -> HttpResponse:
    circle = _owned(request, pk)
    circle.invite = uuid.uuid4()
    circle.save(update_fields=["invite"])
    return redirect(circle)
