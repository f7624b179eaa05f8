from django.urls import path

from games import converters  # noqa: F401 (registers them)

from . import views

urlpatterns = [
    path("", views.overview, name="leaderboard"),
    path("<variant:variant>/", views.board, name="board"),
    path("<variant:variant>/<day:day>/", views.board, name="board"),
]
