"""What each of `serve`'s web processes runs."""

from . import wsgi
from .bridge import Bridge
from .children import end_with_parent

end_with_parent()
application = Bridge(wsgi.application)
