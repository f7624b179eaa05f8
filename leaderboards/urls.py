from django.urls import include, path

from games import converters  # noqa: F401 (registers them)

from . import archive, friends, my_games, profile, replays, sharing, views
from .boards import Span

urlpatterns = [
    path("leaderboard/", views.overview, name="leaderboard"),
    path("leaderboard/<day:day>/", views.overview, name="day"),
    path("leaderboard/<variant:variant>/", views.board, name="board"),
    path("leaderboard/<variant:variant>/<day:day>/", views.board, name="board"),
    path("leaderboard/<variant:variant>/week/", views.board, {"span": Span.WEEK}),
    path("leaderboard/<variant:variant>/week/<day:day>/", views.board, {"span": Span.WEEK}),
    path("leaderboard/<variant:variant>/all-time/", views.board, {"span": Span.ALL_TIME}),
    path("archive/", archive.archive, name="archive"),
    path("archive/<day:day>/", archive.archive, name="archive"),
    path("me/", profile.profile, name="profile"),
    path("me/games/", my_games.my_games, name="my-games"),
    path("me/games/<uuid:pk>/replay/", replays.my_replay, name="my-replay"),
    path("result/<uuid:key>/", sharing.shared, name="shared"),
    path("result/<uuid:key>/replay/", replays.replay, name="replay"),
    path("friends/", friends.friends, name="friends"),
    path("", include("leaderboards.challenges.urls")),
    path("", include("leaderboards.circles.urls")),
    path("", include("leaderboards.races.urls")),
]
