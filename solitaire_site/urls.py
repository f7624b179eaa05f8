from django.urls import include, path

from . import views

urlpatterns = [
    path("", include("games.urls")),
    path("leaderboard/", include("leaderboards.urls")),
    path("accounts/", include("accounts.urls")),
    path("healthz", views.health),
]
