"""An empty window of Qt's Chromium, to be driven over DevTools. Run by a Python in .browsers, not the project's."""

import sys
from importlib import import_module

qt = sys.argv[1]
views = import_module(f"{qt}.QtWebEngineWidgets")
application = import_module(f"{qt}.QtWidgets").QApplication(["window"])
view = views.QWebEngineView()
view.resize(360, 640)
view.setUrl(import_module(f"{qt}.QtCore").QUrl("about:blank"))
view.show()
application.exec()
