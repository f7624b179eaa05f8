from django.urls import path

from leaderboards.friends.page import all_races

from . import views

urlpatterns = [
    path("friends/races/", all_races, name="races"),
    path("race/new/", views.create, name="new-race"),
    path("race/<uuid:pk>/", views.show, name="race"),
    path("race/<uuid:pk>/progress/", views.progress, name="race-progress"),
    path("race/<uuid:pk>/rules/", views.rules),
    path("race/<uuid:pk>/join/", views.join, name="join-race"),
    path("race/<uuid:pk>/leave/", views.leave, name="leave-race"),
    path("race/<uuid:pk>/remove/<int:racer>/", views.remove, name="remove-racer"),
    path("race/<uuid:pk>/start/", views.start, name="start-race"),
    path("race/<uuid:pk>/rematch/", views.rematch, name="rematch"),
]
