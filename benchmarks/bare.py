"""The site's routes, and a view to measure moves against: two reads and one write, and nothing else."""

from django.http import HttpResponse
from django.urls import path

from accounts.models import User
from games.models import Game
from solitaire_site import urls


def bare(request, pk):
    game = Game.objects.get(pk=pk)
    User.objects.get(pk=game.player_id)
    Game.objects.filter(pk=pk).update(visit=game.visit + 1)
    return HttpResponse("ok")


urlpatterns = [path("table/<uuid:pk>/bare/", bare), *urls.urlpatterns]
