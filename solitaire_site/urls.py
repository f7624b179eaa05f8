from django.contrib import admin
from django.urls import include, path

from accounts import language

from . import installing, views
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
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker),
    path("offline/", installing.offline, name="offline"),
]
handler500 = views.server_error
