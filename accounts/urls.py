from django.urls import include, path

from . import leaving, views
from .signing_in import SignUpView

urlpatterns = [
    path("", views.account, name="account"),
    path("preferences/", views.preferences, name="preferences"),
    path("export/", leaving.export, name="export"),
    path("delete/", leaving.delete, name="delete-account"),
    path("signup/", SignUpView.as_view()),
    path("", include("allauth.urls")),
]
