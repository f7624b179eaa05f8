from django.urls import include, path

from . import views
from .signing_in import SignUpView

urlpatterns = [
    path("", views.account, name="account"),
    path("preferences/", views.preferences, name="preferences"),
    path("signup/", SignUpView.as_view()),
    path("", include("allauth.urls")),
]
