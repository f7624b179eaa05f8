"""The settings, as read from the environment."""

import os
import runpy
import subprocess
import sys
from types import SimpleNamespace

import pytest
from django.test import Client

from tests.servers import MANAGE, environment

SECRET = "hunter2"


@pytest.fixture
def read(monkeypatch, tmp_path):
    def read(**variables):
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", {"SOLITAIRE_DATA": str(tmp_path)} | variables)
            base = runpy.run_module("solitaire_site.settings.base")
            patch.setitem(sys.modules, "solitaire_site.settings.base", SimpleNamespace(**base))
            return base | runpy.run_module("solitaire_site.settings.jobs")

    for part in ("base", "jobs"):
        monkeypatch.delitem(sys.modules, f"solitaire_site.settings.{part}")
    return read


BAD = {
    "SOLITAIRE_HTTPS": ["enabled", "ture"],
    "SOLITAIRE_DEBUG": ["maybe"],
    "TRUSTED_PROXIES": ["yes", "-1", "192.0.2.1", ""],
    "SOLITAIRE_POOL_SIZE": ["", "1.5", "$PATH"],
    "ALLOWED_HOSTS": ["", " , ", "https://play.example", "play.example:8000", "*.play.example", "a.example b.example"],
    "SOLITAIRE_URL": ["play.example", "https://", "https://play.example/cards", f"https://me:{SECRET}@play.example"],
    "SOLITAIRE_METRICS_TOKEN": [f"{SECRET} {SECRET}", f"{SECRET}क"],
    "SECRET_KEY": [f"{SECRET}\udcff"],
    "SOLITAIRE_DATA": [f"{__file__}/data", "~nobody-of-this-name/data"],
    "REDIS_URL": [
        "localhost:6379",
        f"http://:{SECRET}@localhost",
        f"redis://:{SECRET}@localhost:port",
        f"redis://:{SECRET}/x@localhost",
        "redis://localhost/first",
        "redis://localhost?colour=red",
    ],
    "DATABASE_URL": [
        f"postgres://me:{SECRET}@localhost/cards?pool=true",
        SECRET,
        "sqlite:///site.db",
        f"mysql://me:{SECRET}@localhost/site",
        f"postgres://me:{SECRET}@localhost",
        f"postgres://me:{SECRET}@localhost:port/site",
        f"postgres://me:{SECRET}/x@localhost/site",
        f"postgres://me:{SECRET}@localhost/site?colour=red",
    ],
    "EMAIL_URL": [
        "localhost:25",
        "smtp://",
        "filemail://",
        f"{SECRET}://localhost",
        f"smtp://me:{SECRET}@localhost:99999",
        f"smtp://me:12#{SECRET}@localhost",
        "smtp+ssl://localhost?EMAIL_USE_TLS=1",
    ],
    "EMAIL_FROM": ["a@example.com, b@example.com", "a@example.com\nBcc: b@example.com", "Our Solitaire"],
}


@pytest.mark.parametrize(("name", "value"), [(name, value) for name in BAD for value in BAD[name]], ids=ascii)
def test_a_bad_value_stops_with_a_line_that_names_the_variable_and_no_secret(read, name, value):
    with pytest.raises(SystemExit) as stop:
        read(**{name: value})
    (line,) = stop.value.code.splitlines()
    assert line.startswith(f"{name} must be ")
    assert SECRET not in line


@pytest.mark.parametrize(
    ("name", "value", "setting", "wanted"),
    [
        *[("SOLITAIRE_HTTPS", value, "HTTPS", True) for value in ("1", "2", "True", " yes ", "ok", "Y")],
        *[("SOLITAIRE_HTTPS", value, "HTTPS", False) for value in ("", "0", "False", "OFF", "no")],
        ("SOLITAIRE_POOL_SIZE", " 0 ", "POOL_SIZE", 0),
        ("SECRET_KEY", "$abc", "SECRET_KEY", "$abc"),
        ("SOLITAIRE_METRICS_TOKEN", "$abc\n", "METRICS_TOKEN", "$abc"),
        ("ALLOWED_HOSTS", "Play.example, .b.example,::1,", "ALLOWED_HOSTS", ["Play.example", ".b.example", "[::1]"]),
        ("SOLITAIRE_URL", "HTTPS://Play.example:8443/", "SITE_URL", "https://play.example:8443"),
        ("SOLITAIRE_URL", "https://play.example", "ALLOWED_HOSTS", ["localhost", "127.0.0.1", "[::1]", "play.example"]),
        ("SOLITAIRE_URL", "https://play.example", "ALLAUTH_TRUSTED_PROXY_COUNT", 1),
        ("SOLITAIRE_URL", "http://play.example", "ALLAUTH_TRUSTED_PROXY_COUNT", 0),
        ("SOLITAIRE_URL", "https://Play.example:8443", "DEFAULT_FROM_EMAIL", "solitaire@play.example"),
        ("ALLOWED_HOSTS", "web,192.0.2.7,.play.example", "DEFAULT_FROM_EMAIL", "solitaire@play.example"),
        ("REDIS_URL", "", "CELERY_BROKER_URL", "filesystem://localhost"),
        ("REDIS_URL", "redis://", "REDIS_URL", "redis://"),
        ("REDIS_URL", url := "rediss://:$a%2Fb@localhost/1?ssl_cert_reqs=required", "REDIS_URL", url),
        ("EMAIL_URL", "smtp+tls://me@example.com:$a%2Fb@localhost:587", "EMAIL_HOST_PASSWORD", "$a/b"),
        ("EMAIL_URL", "", "EMAIL_BACKEND", "django.core.mail.backends.dummy.EmailBackend"),
        ("EMAIL_URL", "consolemail://", "EMAIL_BACKEND", "django.core.mail.backends.console.EmailBackend"),
        ("EMAIL_FROM", "सोलिटेयर <play@example.com>", "DEFAULT_FROM_EMAIL", "सोलिटेयर <play@example.com>"),
    ],
)
def test_a_good_value_is_read(read, name, value, setting, wanted):
    assert read(**{name: value})[setting] == wanted


@pytest.mark.parametrize(
    "url",
    [
        "postgres://solitaire@/site",
        "postgresql://me:$a%2Fb@localhost:5432/site?sslmode=require&conn_max_age=0",
        "psql://me@%2Fvar%2Frun%2Fpostgresql/site",
        "postgres://me@one:5432,two:5432/site?target_session_attrs=read-write",
    ],
)
def test_postgresql_is_named_in_any_of_its_ways(read, url):
    assert read(DATABASE_URL=url)["DATABASES"]["default"]["NAME"] == "site"


def test_a_useless_host_beside_a_good_one_is_only_reported(read, capsys):
    assert read(ALLOWED_HOSTS="play.example,play.example:8000")["ALLOWED_HOSTS"] == ["play.example"]
    assert capsys.readouterr().err.startswith("ALLOWED_HOSTS has an entry that matches nothing.")


def test_the_sites_address_must_be_one_that_it_answers_to(read):
    with pytest.raises(SystemExit, match=r"^SOLITAIRE_URL .* ALLOWED_HOSTS"):
        read(SOLITAIRE_URL="https://play.example", ALLOWED_HOSTS="other.example")


def test_backups_go_beside_the_data_folder_if_they_can(read, tmp_path, monkeypatch):
    data = tmp_path / "site"
    assert read(SOLITAIRE_DATA=str(data))["BACKUPS"] == tmp_path / "site-backups"
    monkeypatch.setattr(os, "access", lambda path, mode: path != tmp_path)  # root could write anywhere
    assert read(SOLITAIRE_DATA=str(data))["BACKUPS"] == data / "backups"


def test_a_value_can_name_another_variable(read, tmp_path):
    assert read(SOLITAIRE_DATA="$STATE", STATE=str(tmp_path / "state"))["DATA"] == tmp_path / "state"
    with pytest.raises(SystemExit, match=r"^SOLITAIRE_DATA must"):
        read(SOLITAIRE_DATA="$STATE")


@pytest.mark.django_db
@pytest.mark.parametrize("given", [{"SOLITAIRE_HTTPS": "1"}, {"SOLITAIRE_URL": "https://play.example"}], ids=str)
def test_either_sign_of_https_is_enough_behind_a_proxy_and_binds_no_other_host(read, settings, given):
    for name, value in read(**given).items():
        if "SECURE" in name:
            setattr(settings, name, value)
    page = Client().get("/accounts/login/", headers={"X-Forwarded-Proto": "https"})
    assert (page.status_code, page.cookies["csrftoken"]["secure"]) == (200, True)
    assert page["Strict-Transport-Security"] == "max-age=31536000"
    assert Client().get("/accounts/login/").status_code == 301


@pytest.mark.parametrize(
    "given",
    [
        {"SOLITAIRE_URL": "https://play.example", "SOLITAIRE_HTTPS": "0"},
        {"SOLITAIRE_URL": "http://play.example", "SOLITAIRE_HTTPS": "1"},
        {"SOLITAIRE_URL": "https://play.example", "TRUSTED_PROXIES": "0"},
        {"SOLITAIRE_HTTPS": "1", "TRUSTED_PROXIES": "0"},
    ],
    ids=str,
)
def test_settings_that_contradict_each_other_are_refused_by_name(read, given):
    with pytest.raises(SystemExit) as stop:
        read(**given)
    assert all(name in stop.value.code for name in given)


def test_a_command_prints_that_line_alone(tmp_path):
    done = subprocess.run([*MANAGE, "check"], env=environment(tmp_path, REDIS_URL="x"), capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n"), done.stderr[:14]) == (1, "", 1, "REDIS_URL must")
