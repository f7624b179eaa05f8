"""The broker when there is no Redis: kombu's folder of messages, made safe for a reader that is quick."""

import time
from queue import Empty
from typing import Any
from uuid import uuid4

from django.conf import settings
from kombu.transport import filesystem
from kombu.utils.json import dumps


class Channel(filesystem.Channel):
    supports_fanout = False  # nothing is broadcast, and kombu's table of listeners can be read half written

    def _put(self, queue: str, payload: object, **kwargs: Any) -> None:  # type: ignore[override]
        """kombu writes a message under its final name, where a worker may find it empty and crash."""
        draft = settings.MESSAGES_FOLDER / uuid4().hex
        try:
            draft.write_text(dumps(payload))
            draft.rename(draft.with_name(f"{time.time_ns()}_{draft.name}.{queue}.msg"))
        finally:
            draft.unlink(missing_ok=True)

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        try:
            return super()._get(queue)
        except ValueError:  # emptied by a power cut. Beat sends its job again
            raise Empty from None


class Transport(filesystem.Transport):
    Channel = Channel

    def establish_connection(self) -> Any:
        settings.MESSAGES_FOLDER.mkdir(mode=0o700, exist_ok=True)
        return super().establish_connection()
