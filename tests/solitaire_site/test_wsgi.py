import pytest
from django.test import RequestFactory

from solitaire_site.wsgi import application


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("charset", ["hex", "idna", "undefined", "UTF-7"])
def test_a_request_is_read_as_utf8_whatever_it_claims(charset):
    environ = RequestFactory().get("/?page=%C3%A9").environ | {"CONTENT_TYPE": f"text/plain; charset={charset}"}
    statuses = []
    application(environ, lambda status, headers: statuses.append(status)).close()
    assert statuses == ["200 OK"]


def test_a_body_of_no_stated_length_is_refused_and_not_taken_for_empty(client):
    answer = client.generic("POST", "/play/freecell/new/", headers={"Transfer-Encoding": "chunked"})
    assert answer.status_code == 411
