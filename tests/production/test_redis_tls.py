"""Redis behind `rediss://`, with a certificate for localhost alone."""

import pytest
import redis

from tests.servers import Site, free_port
from tests.stack import Redis, certify

USE_BOTH = """
from django.core.cache import cache
from kombu.exceptions import OperationalError
from solitaire_site.celery import app
cache.set("note", 1)
try:
    app.send_task("games.tasks.prepare_days")
except OperationalError as error:
    print(error)
"""


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return certify("localhost", tmp_path_factory.mktemp("certificate"))


@pytest.fixture
def use(certificate, tmp_path):
    """What the cache and Celery say when they are given an address, and which of them reached the server."""
    server, port = Redis(tmp_path), free_port()
    server.command += ["--tls-port", str(port), "--tls-auth-clients", "no", "--tls-cert-file", str(certificate)]
    server.command += ["--tls-key-file", str(certificate.with_name("privkey.pem"))]

    def use(host, options="", **env):
        site = Site(tmp_path, DATABASE_URL="", REDIS_URL=f"rediss://{host}:{port}/0{options}", **env)
        said = site.manage("shell", "--command", USE_BOTH)
        with redis.Redis("127.0.0.1", server.port) as client:
            return said, {"cache": client.exists(":1:note"), "celery": client.llen("celery")}

    with server:
        yield use


@pytest.fixture(params=["by the system", "by the address"])
def trusted(request, certificate):
    if request.param == "by the system":
        return {"SSL_CERT_FILE": str(certificate)}
    return {"options": f"?ssl_ca_certs={certificate}"}


def test_a_trusted_certificate_for_the_right_name_is_taken(use, trusted):
    assert use("localhost", **trusted)[1] == {"cache": 1, "celery": 1}


def test_a_trusted_certificate_for_another_name_is_refused(use, trusted):
    said, reached = use("127.0.0.1", **trusted)
    assert reached == {"cache": 0, "celery": 0}
    assert said.count("certificate is not valid for '127.0.0.1'") == 2


def test_a_certificate_that_nobody_vouches_for_is_refused(use):
    said, reached = use("localhost")
    assert reached == {"cache": 0, "celery": 0}
    assert said.count("certificate verify failed") == 2
