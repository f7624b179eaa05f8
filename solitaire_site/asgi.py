"""What each of `serve`'s web processes runs."""

import sys

from accounts.moderation.screening import objection_to

from . import wsgi
from .ops.bridge import Bridge
from .ops.children import end_with_parent

# A move gives up Python's lock at every query, and beside a busy thread waits this long each time to get it back.
sys.setswitchinterval(0.0005)
end_with_parent()
objection_to("Sita")  # compiles the patterns for names, which would hold up moves at the first sign-up
application = Bridge(wsgi.application)
