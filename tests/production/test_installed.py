"""The site as a package, and as docker-compose.yml runs it."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from games.engine import VARIANTS
from tests.http_player import HttpPlayer
from tests.programs import need
from tests.servers import ROOT, Process, Site, environment, free_port, new_database, wait_for
from tests.stack import postgres_program

WITH_HTTPS = "COMPOSE_PROFILES=https\nSOLITAIRE_URL=https://solitaire.example\n"
FROM_CADDY = {"Host": "solitaire.example", "Origin": "https://solitaire.example", "X-Forwarded-Proto": "https"}


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    """The `bin` folder of an environment with nothing but the wheel and what it asks for."""
    folder = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "venv", folder)
    run(folder / "bin/pip", "install", "--constraint", ROOT / "requirements/run.txt", wheel)
    return folder / "bin"


def apart_from_the_checkout(data, **extra):
    return {name: value for name, value in environment(data, **extra).items() if name != "PYTHONPATH"}


def assert_plays_and_hints(port, headers=()):
    player = HttpPlayer(port)
    player.headers.update(headers)
    wait_for(lambda: "being prepared" not in player.request("/").html, "today's deals", 400)
    for variant in VARIANTS:
        player.start(variant, "today")
        assert player.act(player.consult().data("hint")).data("seq") == "1"
    player.start("accordion")
    wait_for(lambda: player.consult().data("verdict") == "winnable", "the solver to be compiled", 400)
    page = player.request(player.url).html
    files = [part.split('"')[0] for part in page.split('="/static/')[1:]]
    assert {player.request(f"/static/{file}").status for file in files} == {200}


def test_the_wheel_holds_all_that_is_served_and_no_tests(wheel):
    packed = set(zipfile.ZipFile(wheel).namelist())
    assets = [path for folder in ["templates", "static", "locale"] for path in (ROOT / folder).rglob("*.*")]
    assert {f"solitaire_site/{path.relative_to(ROOT)}" for path in assets} <= packed
    assert [name for name in packed if name.startswith(("tests", "benchmarks"))] == []


def serve(installed, folder):
    site = Site(folder)
    site.command[:2], site.options = [installed / "solitaire"], {"cwd": folder}
    site.env = apart_from_the_checkout(folder)
    return site


def test_the_wheel_plays_and_hints_from_any_folder(installed, tmp_path):
    with serve(installed, tmp_path) as site:
        assert_plays_and_hints(site.port)


def test_the_commands_of_docker_compose_bring_the_site_up(installed, postgres, tmp_path):
    shutil.copy(ROOT / "docker-compose.yml", tmp_path)
    (tmp_path / ".env").write_text("SECRET_KEY=a key\nPOSTGRES_PASSWORD=word\nSOLITAIRE_POOL_SIZE=0\n" + WITH_HTTPS)
    config = run(need("docker-compose", "docker-compose"), "config", "--format", "json", cwd=tmp_path)
    # All that differs here: containers' names and ports become ports on loopback.
    web, redis = free_port(), free_port()
    for there, here in {
        "postgres://solitaire:word@postgres:5432/solitaire": new_database(postgres.url),
        '"5432"': f'"{postgres.port}"',
        "redis:6379": f"127.0.0.1:{redis}",
        '"6379"': f'"{redis}"',
        '"8000"': f'"{web}"',
        ":8000/": f":{web}/",
        "0.0.0.0": "127.0.0.1",
        "$$": "$",
        '"/backups"': f'"{tmp_path}/backups"',
    }.items():
        assert there in config
        config = config.replace(there, here)
    services = json.loads(config)["services"]
    assert json.loads(config)["networks"]["default"]["enable_ipv6"]
    # test_small_server.py runs Caddy with this file and these variables.
    caddy = services.pop("caddy")
    assert caddy["environment"] == {"SOLITAIRE_URL": "https://solitaire.example", "SOLITAIRE_UPSTREAM": "web:8000"}
    assert caddy["volumes"][0]["source"] == str(tmp_path / "deploy/Caddyfile")
    for name in ["migrate", "web", "worker"]:
        assert services[name]["environment"]["SOLITAIRE_BACKUPS"] in [
            each["target"] for each in services[name]["volumes"]
        ]
    services["redis"]["command"] += ["--bind", "127.0.0.1"]
    need("Redis", "redis-server")
    path = os.pathsep.join([str(installed), os.path.dirname(postgres_program("pg_isready")), os.environ["PATH"]])  # noqa: PTH120

    def inside(name):
        (folder := tmp_path / name).mkdir(exist_ok=True)
        env = apart_from_the_checkout(folder, PATH=path, **services[name].get("environment", {}))
        return {"env": env, "cwd": folder}

    def is_healthy(name):
        kind, *test = services[name]["healthcheck"]["test"]
        return subprocess.run(test, shell=kind == "CMD-SHELL", capture_output=True, **inside(name)).returncode == 0

    started = ["redis", "web", "worker", "hints", "beat"]
    assert sorted(services) == sorted(["postgres", "migrate", *started])
    assert [name for name in services if name != "migrate" and is_healthy(name)] == ["postgres"]
    run(*services["migrate"]["command"], **inside("migrate"))
    with contextlib.ExitStack() as processes:
        for name in started:
            processes.enter_context(Process(services[name]["command"], log=tmp_path / f"{name}.log", **inside(name)))
            wait_for(lambda name=name: is_healthy(name), f"{name} to be healthy", 120)
        assert_plays_and_hints(web, FROM_CADDY)
        assert run("solitaire", "backup", **inside("worker")).startswith(f"{tmp_path}/backups/")


def test_an_install_from_git_plays_and_hints(installed, tmp_path):
    need("Git", "git")
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a Git checkout")
    run(installed / "pip", "install", "--no-deps", "--force-reinstall", f"git+file://{ROOT}")
    with serve(installed, tmp_path) as site:
        assert_plays_and_hints(site.port)
