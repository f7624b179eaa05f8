from django.contrib import admin
from django.urls import include, path

from accounts.common import language

from . import home_screen, views
from .monitoring import views as monitoring

urlpatterns = [
    path("", include("games.urls")),
    path("", include("leaderboards.urls")),
    path("accounts/", include("accounts.urls")),
    path("language/<language>/", language.switch, name="language"),
    path("status", monitoring.status, name="status"),
    path("metrics", monitoring.metrics, name="metrics"),
    path("admin/status/", monitoring.page, name="status-page"),
    path("admin/", admin.site.urls),
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
    path("service-worker.js", home_screen.service_worker),
    path("offline/", home_screen.offline, name="offline"),
]
handler404 = views.not_found
handler500 = views.server_error
