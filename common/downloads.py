"""A JSON download that is written as it is read from the database."""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse

CHUNK = 256 * 1024  # characters
_ENCODER = DjangoJSONEncoder(ensure_ascii=False, indent=1)


def json_download(data: Mapping[str, Any], filename: str) -> HttpResponseBase:
    """A value that is an iterator is written as a list. A short file goes whole, so a fault gets its error page."""
    headers = {"Content-Type": "application/json", "Content-Disposition": f'attachment; filename="{filename}"'}
    chunks = _chunks(_pieces(data))
    first, second = next(chunks), next(chunks, None)
    if second is None:
        return HttpResponse(first, headers=headers)
    return StreamingHttpResponse(_letting_go(chain([first, second], chunks)), headers=headers)


def _written(value: object, depth: int) -> str:
    return _ENCODER.encode(value).replace("\n", "\n" + " " * depth)


def _pieces(data: Mapping[str, Any]) -> Iterator[str]:
    yield "{"
    for number, (name, value) in enumerate(data.items()):
        yield f"{',' if number else ''}\n {_ENCODER.encode(str(name))}: "
        if isinstance(value, Iterator):
            count = 0
            for count, item in enumerate(value, 1):
                yield f"{'[' if count == 1 else ','}\n  {_written(item, 2)}"
            yield "\n ]" if count else "[]"
        else:
            yield _written(value, 1)
    yield "\n}"


def _chunks(pieces: Iterator[str]) -> Iterator[bytes]:
    held, size = list[str](), 0
    for piece in pieces:
        if size >= CHUNK:
            yield "".join(held).encode()
            held, size = [], 0
        held.append(piece)
        size += len(piece)
    yield "".join(held).encode()


def _letting_go(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """The client may take minutes over a chunk, and the next may be made on another thread."""
    while True:
        try:
            chunk = next(chunks, None)
        finally:
            if not connection.in_atomic_block:
                connection.close()
        if chunk is None:
            return
        yield chunk
