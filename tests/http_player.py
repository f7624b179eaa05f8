"""A scripted player over HTTP, on one kept-alive connection."""

import gzip
import re
import time
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode

PASSWORD = "seven-red-queens"


class Answer(NamedTuple):
    status: int
    html: str
    location: str
    seconds: float
    size: int  # as sent

    def data(self, name: str) -> str | None:
        found = re.search(f'data-{name}="([^"]*)"', self.html)
        return found[1] if found else None


class HttpPlayer:
    def __init__(self, port: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self.cookies: SimpleCookie = SimpleCookie()
        self.url, self.seq = "", 0
        self.headers: dict[str, str] = {}

    def request(self, path: str, fields: dict[str, object] | None = None, htmx: bool = False) -> Answer:
        headers = {"Accept-Encoding": "gzip", "Cookie": "; ".join(f"{k}={v.value}" for k, v in self.cookies.items())}
        headers |= self.headers
        if htmx:
            headers["HX-Request"] = "true"
        if fields is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            headers["X-CSRFToken"] = self.cookies["csrftoken"].value
        started = time.monotonic()
        try:
            body = None if fields is None else urlencode(fields).encode()
            self.connection.request("GET" if fields is None else "POST", path, body, headers)
            response = self.connection.getresponse()
            sent = response.read()
        except Exception:
            self.connection.close()
            raise
        seconds = time.monotonic() - started
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        html = gzip.decompress(sent) if response.headers["Content-Encoding"] == "gzip" else sent
        return Answer(
            response.status, html.decode(errors="replace"), response.headers.get("Location", ""), seconds, len(sent)
        )

    def on(self, port: int) -> "HttpPlayer":
        """The same player, over another connection."""
        twin = HttpPlayer(port)
        twin.cookies, twin.url, twin.seq = self.cookies, self.url, self.seq
        return twin

    def sign_up(self, name: str) -> "HttpPlayer":
        self.request("/accounts/signup/")
        fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        assert self.request("/accounts/signup/", fields).status == 302
        return self

    def sign_in(self, name: str) -> Answer:
        self.request("/accounts/login/")
        return self.request("/accounts/login/", {"login": name, "password": PASSWORD})

    def start(self, variant: str, deal: str = "new", **fields: object) -> Answer:
        if "csrftoken" not in self.cookies:
            self.request("/accounts/login/")
        self.url = self.request(f"/play/{variant}/{deal}/", fields).location
        return self.look()

    def look(self) -> Answer:
        return self._seen(self.request(self.url, htmx=True))

    def press(self, control: str, **fields: object) -> Answer:
        return self._seen(self.request(f"{self.url}{control}/", fields, htmx=True))

    def act(self, actions: str) -> Answer:
        return self.press("act", seq=self.seq, actions=actions)

    def consult(self, control: str = "hint", seconds: float = 180) -> Answer:
        """Press a control, and wait for the solver."""
        answer, deadline = self.press(control), time.monotonic() + seconds
        while answer.data("verdict") == "thinking" and time.monotonic() < deadline:
            time.sleep(0.1)
            answer = self.look()
        return answer

    def _seen(self, answer: Answer) -> Answer:
        self.seq = int(answer.data("seq") or self.seq)
        return answer
