"""Granian waits one second for a request's head, where it would wait thirty."""

from functools import partial

import granian
from granian.http import HTTP1Settings

from tests.stack_settings import *  # noqa: F403

granian.Granian = partial(granian.Granian, http1_settings=HTTP1Settings(header_read_timeout=1000))
