"""The site's routes, and one that says whom the site takes a request to be from."""

from allauth.account.adapter import get_adapter
from django.http import HttpResponse
from django.urls import path

from solitaire_site import urls


def caller(request):
    return HttpResponse(f"{request.build_absolute_uri()} {get_adapter().get_client_ip(request)}")


urlpatterns = [path("caller/", caller), *urls.urlpatterns]
