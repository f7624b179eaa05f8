"""A mail server that hangs does so for the whole of a test."""

from tests.stack_settings import *  # noqa: F403

EMAIL_TIMEOUT = 600
