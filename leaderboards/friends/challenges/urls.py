from django.urls import path

from leaderboards.friends.page import all_challenges

from . import views

urlpatterns = [
    path("friends/challenges/", all_challenges, name="challenges"),
    path("table/<uuid:pk>/challenge/", views.create, name="new-challenge"),
    path("challenge/<uuid:pk>/", views.show, name="challenge"),
    path("challenge/<uuid:pk>/rules/", views.rules),
    path("challenge/<uuid:pk>/name/", views.give_name, name="name-challenger"),
    path("result/<uuid:key>/challenge/", views.take_up, name="take-up-result"),
]
