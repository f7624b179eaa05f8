"""ASGI in front of a WSGI application, so that an event loop waits for slow clients and threads never do.

Django's own ASGI handler and asgiref's adapter take a new thread, and so a new database connection, for each request.
Waitress has one process and one queue, so it could neither serve `--workers` nor put moves first.
"""

import asyncio
import io
import sys
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from typing import Any
from urllib.parse import unquote_to_bytes

from django.conf import settings
from django.db import close_old_connections

from common.moves_first import answering_a_move, let_moves_pass

from . import outages
from .request_kinds import THREADS, Kind, kind_of

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[dict[str, Any], Any], Iterable[bytes]]

CLIENT_SECONDS = 30.0  # for a request's body to arrive
READER_SECONDS = 120.0  # for a download's reader to make room for its next part
PART_BYTES = 64 * 1024  # a download gives up its thread after this much


class Answer:
    """A WSGI response, made in parts. Any thread may make the next, so a streamed one must not use the database."""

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
        close_old_connections()  # Django does so when the response is closed, which another thread may do
        self._chunks = iter(self._response)
        return self.next_part()

    def next_part(self) -> bytes:
        part, more = b"", False
        try:
            for chunk in self._chunks:
                part += chunk
                if more := len(part) >= PART_BYTES:
                    break
        finally:
            if not more:
                self.close()
        return part

    def close(self) -> None:
        self.finished = True
        if close := getattr(self._response, "close", None):
            close()

    def _start_response(self, status: str, headers: list[tuple[str, str]], exc_info: object = None) -> None:
        encoded = [(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]
        self.start = {"type": "http.response.start", "status": int(status[:3]), "headers": encoded}


class Bridge:
    def __init__(
        self, application: Application, client_seconds: float = CLIENT_SECONDS, reader_seconds: float = READER_SECONDS
    ) -> None:
        self._application, self._client_seconds, self._reader_seconds = application, client_seconds, reader_seconds
        self._threads = {kind: ThreadPoolExecutor(count) for kind, count in THREADS.items()}

    async def _run(self, kind: Kind, job: Callable[[], bytes]) -> bytes:
        in_thread = partial(asyncio.get_running_loop().run_in_executor, self._threads[kind])
        if kind is not Kind.MOVE:
            return await in_thread(_after_moves, job)
        with answering_a_move():
            return await in_thread(job)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        environ = _environ(scope)
        body = await self._body(environ, receive)
        if body is None:
            await send({"type": "http.response.start", "status": 408, "headers": [(b"connection", b"close")]})
            await send({"type": "http.response.body"})
            return
        environ["wsgi.input"], environ[outages.QUEUED_AT] = io.BytesIO(body), time.monotonic()
        answer = Answer(self._application, environ)
        part = await self._run(kind_of(environ), answer.first_part)
        if answer.finished:
            await send(answer.start)
            await send({"type": "http.response.body", "body": part})
        else:
            await self._stream(answer, part, receive, send)

    async def _body(self, environ: dict[str, Any], receive: Receive) -> bytes | None:
        """None unless all of it comes in time. One that is too large is left, for `Guards` to refuse by its length."""
        most, body = settings.DATA_UPLOAD_MAX_MEMORY_SIZE, b""
        chunked, length = environ.pop("HTTP_TRANSFER_ENCODING", None), int(environ.get("CONTENT_LENGTH", 0))
        more = bool(chunked or 0 < length <= most)
        try:
            async with asyncio.timeout(self._client_seconds):
                while more and len(body) <= most:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        return None
                    body, more = body + message.get("body", b""), message.get("more_body", False)
        except TimeoutError:
            return None
        if chunked:
            environ["CONTENT_LENGTH"] = str(len(body))
        return body if chunked or length > most or len(body) == length else None

    async def _stream(self, answer: Answer, part: bytes, receive: Receive, send: Send) -> None:
        gone = asyncio.create_task(_until_gone(receive))
        try:
            await send(answer.start)
            while not gone.done():
                async with asyncio.timeout(self._reader_seconds):
                    await send({"type": "http.response.body", "body": part, "more_body": not answer.finished})
                if answer.finished:
                    break
                part = await self._run(Kind.PAGE, answer.next_part)
        except TimeoutError:
            pass
        finally:
            gone.cancel()
            if not answer.finished:
                await asyncio.get_running_loop().run_in_executor(self._threads[Kind.PAGE], answer.close)


def _after_moves(job: Callable[[], bytes]) -> bytes:
    let_moves_pass()
    return job()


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
