from django.urls import path

from games import converters  # noqa: F401 (registers them)

from . import archive, friends, profile, replays, sharing, views
from .boards import Span
from .challenges import views as challenges
from .circles import views as circles
from .races import views as races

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
    path("result/<uuid:key>/", sharing.shared, name="shared"),
    path("result/<uuid:key>/replay/", replays.replay, name="replay"),
    path("friends/", friends.friends, name="friends"),
    path("table/<uuid:pk>/challenge/", challenges.create, name="new-challenge"),
    path("challenge/<uuid:pk>/", challenges.show, name="challenge"),
    path("circles/new/", circles.create, name="new-circle"),
    path("circles/join/<uuid:invite>/", circles.join, name="join-circle"),
    path("circles/<uuid:pk>/", circles.show, name="circle"),
    path("circles/<uuid:pk>/leave/", circles.leave, name="leave-circle"),
    path("circles/<uuid:pk>/remove/<int:member>/", circles.remove, name="remove-member"),
    path("circles/<uuid:pk>/renew/", circles.renew, name="renew-invite"),
    path("race/new/", races.create, name="new-race"),
    path("race/<uuid:pk>/", races.show, name="race"),
    path("race/<uuid:pk>/progress/", races.progress, name="race-progress"),
    path("race/<uuid:pk>/join/", races.join, name="join-race"),
    path("race/<uuid:pk>/leave/", races.leave, name="leave-race"),
    path("race/<uuid:pk>/start/", races.start, name="start-race"),
    path("race/<uuid:pk>/rematch/", races.rematch, name="rematch"),
]
