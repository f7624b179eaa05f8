"""ASGI in front of a WSGI application, so that an event loop waits for slow clients and threads never do.

Django's own ASGI handler and asgiref's adapter take a new thread, and so a new database connection, for each request.
"""

import asyncio
import io
import sys
import threading
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import closing
from queue import SimpleQueue
from typing import Any, TypeVar
from urllib.parse import unquote_to_bytes

from django.conf import settings
from django.db import close_old_connections
from django.utils import translation

from . import outages

T = TypeVar("T")
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[dict[str, Any], Any], Iterable[bytes]]

THREADS = 4  # Python runs one at a time; the others only cover waits on the database
# Threads that vie for Python's lock waste time handing it over. So only this many take new jobs,
# not counting those whose job has turned out slow.
AT_ONCE, SLOW_SECONDS = 2, 0.05
CLIENT_SECONDS = 30.0  # for a request's body to arrive
READER_SECONDS = 120.0  # for a download's reader to make room for its next part
PART_BYTES, PART_SECONDS = 64 * 1024, 0.05  # a download gives up its thread after this much


class Threads:
    """Does the work of `run_in_executor`, without its second future and their locks."""

    def __init__(self, count: int) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]]] = SimpleQueue()
        self._door, self._turns = threading.Lock(), threading.Condition()
        self._began: dict[int, float] = {}  # for each thread that has a job
        for _ in range(count):
            threading.Thread(target=self._work, daemon=True).start()

    def run(self, job: Callable[[], T]) -> "asyncio.Future[T]":
        future = asyncio.get_running_loop().create_future()
        self._jobs.put((job, future))
        return future

    def _take_job(self) -> tuple[Callable[[], Any], "asyncio.Future[Any]"]:
        with self._door:
            job = self._jobs.get()
            with self._turns:
                while len(began := sorted(self._began.values())) >= AT_ONCE:
                    if (left := began[-AT_ONCE] + SLOW_SECONDS - time.monotonic()) <= 0:
                        break
                    self._turns.wait(left)
                self._began[threading.get_ident()] = time.monotonic()
        return job

    def _work(self) -> None:
        while True:
            job, future = self._take_job()
            try:
                settle, outcome = future.set_result, job()
            except BaseException as error:
                settle, outcome = future.set_exception, error
            future.get_loop().call_soon_threadsafe(settle, outcome)
            with self._turns:
                del self._began[threading.get_ident()]
                self._turns.notify()


class Answer:
    """A WSGI response, made in parts. Any thread may make the next, so none may leave a cursor or transaction open."""

    start: Message
    _response: Iterable[bytes] = ()
    _chunks: Iterator[bytes]

    def __init__(self, application: Application, environ: dict[str, Any]) -> None:
        self._application, self._environ = application, environ
        self.finished = False

    def first_part(self) -> bytes:
        self._response = self._application(self._environ, self._start_response)
        if not getattr(self._response, "streaming", True):  # Django has made all of it
            with closing(self):
                return b"".join(self._response)
        self._chunks = iter(self._response)
        return self._part()

    def next_part(self) -> bytes:
        with translation.override(self._language):
            return self._part()

    def close(self) -> None:
        self.finished = True
        if close := getattr(self._response, "close", None):
            close()

    def _start_response(self, status: str, headers: list[tuple[str, str]], exc_info: object = None) -> None:
        encoded = [(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]
        self.start = {"type": "http.response.start", "status": int(status[:3]), "headers": encoded}

    def _part(self) -> bytes:
        part, due, more = b"", time.monotonic() + PART_SECONDS, False
        try:
            with outages.Impatient():
                for chunk in self._chunks:
                    part += chunk
                    if more := len(part) >= PART_BYTES or time.monotonic() > due:
                        self._language = translation.get_language()
                        close_old_connections()
                        break
        finally:
            if not more:
                self.close()
        return part


class Bridge:
    def __init__(
        self, application: Application, client_seconds: float = CLIENT_SECONDS, reader_seconds: float = READER_SECONDS
    ) -> None:
        self._application, self._client_seconds, self._reader_seconds = application, client_seconds, reader_seconds
        self._threads = Threads(THREADS)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        environ = _environ(scope)
        length = int(environ.get("CONTENT_LENGTH", 0))
        # A body that is too large stays unread, and `Guards` refuses it by its length.
        body = await self._body(receive, length) if 0 < length <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE else b""
        if body is None:
            await send({"type": "http.response.start", "status": 408, "headers": [(b"connection", b"close")]})
            await send({"type": "http.response.body"})
            return
        environ["wsgi.input"], environ[outages.QUEUED_AT] = io.BytesIO(body), time.monotonic()
        answer = Answer(self._application, environ)
        part = await self._threads.run(answer.first_part)
        if answer.finished:
            await send(answer.start)
            await send({"type": "http.response.body", "body": part})
        else:
            await self._stream(answer, part, receive, send)

    async def _body(self, receive: Receive, length: int) -> bytes | None:
        """None unless all of it comes in time."""
        body = b""
        try:
            async with asyncio.timeout(self._client_seconds):
                while len(body) < length:
                    message = await receive()
                    body += message.get("body", b"")
                    if not message.get("more_body"):
                        break
        except TimeoutError:
            return None
        return body if len(body) == length else None

    async def _stream(self, answer: Answer, part: bytes, receive: Receive, send: Send) -> None:
        gone = asyncio.create_task(_until_gone(receive))
        try:
            await send(answer.start)
            while not gone.done():
                async with asyncio.timeout(self._reader_seconds):
                    await send({"type": "http.response.body", "body": part, "more_body": not answer.finished})
                if answer.finished:
                    break
                part = await self._threads.run(answer.next_part)
        except TimeoutError:
            pass
        finally:
            gone.cancel()
            if not answer.finished:
                await self._threads.run(answer.close)


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _environ(scope: Message) -> dict[str, Any]:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": "http",
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope["headers"]:
        if b"_" in name:  # X_Forwarded_For would pass for the proxy's X-Forwarded-For
            continue
        key, text = name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
        if key in ("CONTENT_TYPE", "CONTENT_LENGTH"):
            environ[key] = text
        elif (key := f"HTTP_{key}") in environ:
            environ[key] += ("; " if key == "HTTP_COOKIE" else ",") + text
        else:
            environ[key] = text
    return environ
