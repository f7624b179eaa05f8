from django.contrib import admin
from django.urls import include, path

from accounts.moderation import queue
from common import language
from games.offline import install
from leaderboards.statistics.page import statistics

from . import views
from .ops.guards import POLICY
from .ops.monitoring import views as monitoring
from .pages.urls import public_pages
from .players import deleting, export
from .public import about, search_engines

_about = [path(f"{name}/", about.page, {"name": name}, name=name) for name in ("about", "privacy", "terms")]

urlpatterns = [
    path("", include("solitaire_site.pages.urls")),
    path("", include("games.urls")),
    path("", include("leaderboards.urls")),
    *_about,
    path("ne/", include(([*public_pages, *_about], "ne"))),
    path("robots.txt", search_engines.robots),
    path("sitemap.xml", search_engines.sitemap),
    path("accounts/export/", export.export, name="export"),
    path("accounts/delete/", deleting.delete, name="delete-account"),
    path("accounts/", include("accounts.urls")),
    path("language/<language>/", language.switch, name="language"),
    path("status", monitoring.status, name="status"),
    path("metrics", monitoring.metrics, name="metrics"),
    path("admin/status/", monitoring.page, name="status-page"),
    path("admin/names/", admin.site.admin_view(queue.page), name="names-queue"),
    path("admin/statistics/", admin.site.admin_view(statistics), name="statistics"),
    path("admin/", admin.site.urls),
    path("manifest.webmanifest", install.manifest, name="manifest"),
    path("service-worker.js", install.service_worker, {"policy": POLICY}),
    path("offline/", install.home, name="offline"),
]
handler404 = views.not_found
handler500 = views.server_error
