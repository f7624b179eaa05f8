"""Browsers that Playwright cannot drive. Each can load a page, read a value, and take a pointer."""

import contextlib
import itertools
import json
import os
import subprocess
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import websocket
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder

from tests.programs import need
from tests.servers import ROOT, Process, free_port, wait_for

BROWSERS = ROOT / ".browsers"


def installed(title, path):
    """A program that scripts/install-browsers puts in .browsers."""
    return need(title, str(BROWSERS / path))


class WebDriven:
    """With a mouse and keys."""

    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(1100, 800)

    def load(self, url):
        self.driver.get(url)

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def stroke(self, first, *others):
        """Press at the first spot, move through the others, and let go."""
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*first).pointer_down()
        for spot in others:
            actions.pointer_action.move_to_location(*spot)
        actions.pointer_action.pointer_up()
        actions.perform()

    def press(self, key):
        webdriver.ActionChains(self.driver).send_keys(key).perform()


class DevToolsDriven:
    """With a finger, on a phone's screen."""

    def __init__(self, socket):
        self.socket, self.ids = socket, itertools.count()
        self.send("Emulation.setTouchEmulationEnabled", enabled=True)

    def send(self, method, **params):
        number = next(self.ids)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (answer := json.loads(self.socket.recv())).get("id") != number:
            pass
        assert "error" not in answer, answer
        return answer["result"]

    def load(self, url):
        self.value("window.left = true")
        self.send("Page.navigate", url=url)
        wait_for(lambda: self.value('!window.left && document.readyState === "complete"'), url)

    def value(self, expression):
        answer = self.send("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def stroke(self, first, *others):
        for kind, (x, y) in [("touchStart", first), *(("touchMove", spot) for spot in others)]:
            self.send("Input.dispatchTouchEvent", type=kind, touchPoints=[{"x": x, "y": y}])
        self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])


@contextlib.contextmanager
def qt_chromium(version, folder):
    python = installed(f"Chromium {version}", f"chromium-{version}/bin/python")
    port = free_port()
    env = os.environ | {
        "HOME": str(folder),
        "QT_QPA_PLATFORM": "offscreen",
        "QT_QUICK_BACKEND": "software",
        "QTWEBENGINE_REMOTE_DEBUGGING": f"127.0.0.1:{port}",
        # These releases' sandbox does not know the system calls of today's C library.
        "QTWEBENGINE_CHROMIUM_FLAGS": "--no-sandbox --disable-gpu --no-proxy-server",
    }

    def pages():
        with contextlib.suppress(OSError):
            return json.load(build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/json", timeout=5))

    command = [python, str(Path(__file__).with_name("qt_window.py")), {83: "PyQt5", 90: "PyQt6"}[version]]
    with Process(command, env, folder / "chromium.log"):
        address = wait_for(pages, f"Chromium {version}; see {folder}")[0]["webSocketDebuggerUrl"]
        with contextlib.closing(websocket.create_connection(address, timeout=30)) as socket:
            yield DevToolsDriven(socket)


@contextlib.contextmanager
def firefox(preferences=()):
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("Firefox 115", "firefox-115/bin/FirefoxApp/firefox")
    options.add_argument("-headless")
    for name, value in dict(preferences).items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(installed("geckodriver", "firefox-115/bin/geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield WebDriven(driver)


@contextlib.contextmanager
def webkit(folder):
    program = need("WebKitGTK's driver", "WebKitWebDriver")
    with _screen() as display:
        # With no graphics processor, its compositor now and then crashes in Mesa's software driver.
        env = os.environ | {"DISPLAY": display, "HOME": str(folder), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(program, env=env)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield WebDriven(driver)


@contextlib.contextmanager
def _screen():
    command = [need("Xvfb", "Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()
