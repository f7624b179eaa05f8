"""Everything that an operator may change comes from the environment: see docs/operating.md."""

from .base import *  # noqa: F403
from .jobs import *  # noqa: F403
