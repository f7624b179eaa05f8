"""A friend plays the cards of a finished new deal, and both see the two results."""

from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.language import digits
from accounts.models import User
from accounts.nicknames import named_player, problem_text
from accounts.players import lock_player, player_id
from games.models import Game
from games.starting import start_game
from games.views.play import NEW_GAMES
from leaderboards.comparing import has_a_place, order_of
from leaderboards.friends import INVITATIONS
from leaderboards.live import is_poll, unchanged, version_of

from .models import Attempt, Challenge

MOST_ATTEMPTS = 100


@require_POST
def create(request: HttpRequest, pk: UUID) -> HttpResponse:
    finished = Game.objects.filter(kind=Game.Kind.NEW).exclude(status=Game.Status.PLAYING)
    game = get_object_or_404(finished, pk=pk, player=player_id(request))
    INVITATIONS.count(request, game.player_id)
    return redirect(Challenge.objects.get_or_create(game=game)[0])


def _friends_games(challenge: Challenge) -> dict[int, Game]:
    """Each friend's first. Signing in can bring a second, or show that a guest was the challenger."""
    games = Game.objects.filter(attempt__challenge=challenge).exclude(player=challenge.game.player_id)
    return {game.player_id: game for game in games.select_related("player", "result").order_by("-created_at")}


@transaction.atomic
def _accept(player: User, challenge: Challenge) -> Game:
    original = challenge.game
    lock_player(player)
    games = _friends_games(challenge) | {original.player_id: original}
    if player.pk in games:
        return games[player.pk]
    if len(games) > MOST_ATTEMPTS:
        raise ValidationError(_("A challenge takes at most %(most)s friends.") % {"most": digits(MOST_ATTEMPTS)})
    game = start_game(player, original.rules, original.deck, Game.Kind.CHALLENGE)
    Attempt.objects.create(challenge=challenge, game=game)
    return game


def _pair(original: Game, game: Game) -> list[tuple[Game, bool]]:
    """The two games, each with whether it has beaten the other."""
    return [
        (one, not game.in_play and has_a_place(one) and order_of(one) < order_of(other))
        for one, other in [(original, game), (game, original)]
    ]


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def show(request: HttpRequest, pk: UUID) -> HttpResponse:
    challenge, problem = get_object_or_404(Challenge.objects.select_related("game__player"), pk=pk), ""
    if request.method == "POST":
        try:
            player = named_player(request)
            NEW_GAMES.count(request, player.pk)
            return redirect(_accept(player, challenge))
        except ValidationError as error:
            problem = problem_text(error)
    version = version_of(*challenge.attempts.order_by("pk").values_list("game__status", flat=True))
    if answer := unchanged(request, version):
        return answer
    viewer, original, games = player_id(request), challenge.game, _friends_games(challenge)
    mine, is_owner = games.get(viewer or 0), viewer == original.player_id
    context = {
        "challenge": challenge,
        "original": original,
        "mine": mine,
        "viewer": viewer,
        "is_owner": is_owner,
        "pairs": [_pair(original, game) for game in games.values() if is_owner or game is mine],
        "version": version,
        "problem": problem,
    }
    template = "challenges/live.html" if is_poll(request) else "challenges/challenge.html"
    return render(request, template, context, status=400 if problem else 200)
