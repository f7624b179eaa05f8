"""A JSON download that may be too large to hold in memory."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.http import FileResponse

from .moves_first import let_moves_pass

IN_MEMORY = 256 * 1024  # bytes. A longer one goes to a temporary file
STEP = 32 * 1024  # bytes that are written before moves get their turn
_ENCODER = DjangoJSONEncoder(ensure_ascii=False, indent=1)


def json_download(data: Mapping[str, Any], filename: str) -> FileResponse:
    """A value that is an iterator is written as a list. All is written first, so a fault gets its error page."""
    with ExitStack() as on_a_fault:
        file = on_a_fault.enter_context(SpooledTemporaryFile(IN_MEMORY))
        for piece in _pieces(data):
            steps = file.tell() // STEP
            file.write(piece.encode())
            if file.tell() // STEP > steps:
                let_moves_pass()
        file.seek(0)
        on_a_fault.pop_all()
    return FileResponse(file, as_attachment=True, filename=filename)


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
