"""What each of `serve`'s web processes runs."""

from . import wsgi
from .ops.bridge import Bridge
from .ops.children import end_with_parent

end_with_parent()
application = Bridge(wsgi.application)
