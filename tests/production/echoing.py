"""The bridge, with short time limits, in front of an application that shows what reached it."""

import itertools
import json
import time

import django

from solitaire_site.ops.bridge import Bridge

django.setup()

downloads = {"open": 0, "bytes": 0}


def endless():
    downloads["open"] += 1
    try:
        for _ in itertools.count():
            downloads["bytes"] += 50_000
            yield b"x" * 50_000
    finally:
        downloads["open"] -= 1


def broken():
    yield b"x" * 100_000
    time.sleep(0.1)
    raise ValueError


def echo(environ, start_response):
    start_response("200 OK", [])
    match environ["PATH_INFO"]:
        case "/endless":
            return endless()
        case "/broken":
            return broken()
        case "/long":
            return (b"%07d\n" % number for number in range(100_000))
    texts = {name: value for name, value in environ.items() if isinstance(value, str)}
    return [json.dumps(texts | downloads | {"body": environ["wsgi.input"].read().decode()}).encode()]


application = Bridge(echo, client_seconds=1, reader_seconds=2)
