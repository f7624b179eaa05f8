"""Clients that send or read slowly, or stop."""

import contextlib
import json
import resource
import socket
import sys
import time
from http.client import HTTPConnection, HTTPResponse, IncompleteRead

import pytest

from solitaire_site.management.commands.serve import CONNECTIONS
from tests.http_player import HttpPlayer
from tests.servers import ROOT, Process, Site, environment, free_port, wait_for
from tests.stack import listens
from tests.won_deals import WON_DEALS

CHUNKED = "Transfer-Encoding: chunked\r\n\r\n"


def send(port, text):
    line = socket.create_connection(("127.0.0.1", port), 10)
    line.sendall(text.encode())
    return line


def answer_on(line):
    response = HTTPResponse(line)
    response.begin()
    return response


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")).store_known_deals() as site:
        yield site


def head_of_post(player, path):
    return (
        f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/x-www-form-urlencoded\r\n"
        f"Cookie: {'; '.join(f'{name}={cookie.value}' for name, cookie in player.cookies.items())}\r\n"
    )


@pytest.mark.parametrize(
    ("begun", "rest", "too_large"),
    [
        ("Content-Length: 9\r\n\r\nlogin", b"=ram", "Content-Length: 9000000\r\n\r\n"),
        (f"{CHUNKED}9\r\nlogin", b"=ram\r\n0\r\n\r\n", f"{CHUNKED}900000\r\n{'x' * 33_000}"),
    ],
    ids=["with a length", "in chunks"],
)
def test_two_hundred_stalled_bodies_hold_up_nobody(site, begun, rest, too_large):
    with contextlib.ExitStack() as lines:
        player = HttpPlayer(site.port)
        player.connection.timeout = 10
        player.start("freecell", "today")
        post = head_of_post(player, "/accounts/login/")
        stalled = [lines.enter_context(send(site.port, post + begun)) for _ in range(200)]
        for move in WON_DEALS["freecell"]["line"].split()[:5]:
            assert player.act(move).status == 200
        assert player.request("/healthz").status == 200

        stalled[0].sendall(rest)
        assert answer_on(stalled[0]).status == 403  # it has no token
        assert answer_on(lines.enter_context(send(site.port, post + too_large))).status == 400
    assert "Traceback" not in site.log.read_text()


def test_a_form_that_is_sent_in_chunks_is_read(site):
    player = HttpPlayer(site.port)
    player.start("freecell", "today")
    post = head_of_post(player, "/play/freecell/new/") + f"X-CSRFToken: {player.cookies['csrftoken'].value}\r\n"
    with send(site.port, f"{post}{CHUNKED}8\r\nnumber=6\r\n2\r\n17\r\n0\r\n\r\n") as line:
        game = answer_on(line).headers["Location"].split("/")[2]
    assert site.run(f"print(Game.objects.get(pk={game!r}).deck)").startswith("7D AD 5C 3S 5S 8C 2D AH")


@pytest.fixture
def many_files():
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2 * CONNECTIONS), hard))
    yield
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


@pytest.mark.usefixtures("many_files")
def test_connections_that_send_nothing_are_closed_and_make_room_for_others(tmp_path):
    site = Site(tmp_path, DJANGO_SETTINGS_MODULE="tests.production.hasty_settings").store_known_deals()
    with site, contextlib.ExitStack() as lines:
        silent = [lines.enter_context(send(site.port, "")) for _ in range(CONNECTIONS + 10)]
        assert get(site.port, "/healthz").strip() == b"ok"
        assert {line.recv(1) for line in silent} == {b""}


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("bridge"), free_port()
    command = [sys.executable, "-m", "granian", "--interface", "asginl", "--port", str(port)]
    env = environment(folder, DJANGO_SETTINGS_MODULE="solitaire_site.settings")
    with Process([*command, "tests.production.echoing:application"], env, folder / "log", cwd=ROOT):
        wait_for(lambda: listens(port), "the server")
        yield port


def get(port, path):
    connection = HTTPConnection("127.0.0.1", port, timeout=10)
    with contextlib.closing(connection):
        connection.request("GET", path)
        return connection.getresponse().read()


def downloads(port):
    return json.loads(get(port, "/"))


def test_a_body_that_comes_in_pieces_arrives_whole_with_its_headers(port):
    headers = "Cookie: a=सी\r\nCookie: b=2\r\nX-Forwarded-For: 1\r\nX_Forwarded_For: 2\r\nContent-Length: 6"
    with send(port, f"POST /%E0%A4%B8%2541?a=%20 HTTP/1.1\r\nHost: here\r\n{headers}\r\n\r\nabc") as line:
        time.sleep(0.1)
        line.sendall(b"def")
        seen = {name: str(value).encode("latin-1").decode() for name, value in json.load(answer_on(line)).items()}
    wanted = {"body": "abcdef", "PATH_INFO": "/स%41", "QUERY_STRING": "a=%20", "HTTP_COOKIE": "a=सी; b=2"}
    assert seen.items() >= (wanted | {"HTTP_X_FORWARDED_FOR": "1", "REMOTE_ADDR": "127.0.0.1"}).items()


@pytest.mark.parametrize("hangs_up", [False, True])
def test_half_a_body_is_not_acted_on_and_loses_its_connection(port, hangs_up):
    with send(port, "POST / HTTP/1.1\r\nHost: here\r\nContent-Length: 6\r\n\r\nabc") as line:
        if hangs_up:
            line.shutdown(socket.SHUT_WR)
        sent = line.makefile("rb").read()
    assert sent.startswith(b"HTTP/1.1 408") or (hangs_up and not sent)


def test_a_download_arrives_whole(port):
    assert [int(line) for line in get(port, "/long").split()] == list(range(100_000))


def test_a_download_that_fails_does_not_look_whole(port):
    with pytest.raises(IncompleteRead):
        get(port, "/broken")


def test_unread_downloads_hold_no_thread_and_little_memory_and_are_dropped(port):
    before = downloads(port)["bytes"]
    with contextlib.ExitStack() as lines:
        for _ in range(8):
            line = lines.enter_context(send(port, "GET /endless HTTP/1.1\r\nHost: here\r\n\r\n"))
            assert answer_on(line).read(3) == b"xxx"
        assert downloads(port)["open"] > 4
        wait_for(lambda: downloads(port)["open"] == 0, "the downloads to be dropped", 15)
        assert downloads(port)["bytes"] - before < 8 * 20_000_000  # what the kernel's buffers can take


def test_a_download_stops_when_its_reader_leaves(port):
    with send(port, "GET /endless HTTP/1.1\r\nHost: here\r\n\r\n") as line:
        assert line.recv(4) == b"HTTP"
    wait_for(lambda: downloads(port)["open"] == 0, "the download to stop", 15)
