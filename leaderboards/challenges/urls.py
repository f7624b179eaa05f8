from django.urls import path

from . import views

urlpatterns = [
    path("table/<uuid:pk>/challenge/", views.create, name="new-challenge"),
    path("challenge/<uuid:pk>/", views.show, name="challenge"),
]
