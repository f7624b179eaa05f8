"""A command whose reader has gone, as after `| head`, stops without a traceback."""

import json
import os
import subprocess

import pytest

from tests.servers import MANAGE, environment

pytestmark = pytest.mark.python_specific  # what Python does at exit with output that it cannot write
QUESTIONS = (json.dumps({"variant": "freecell", "deck": 617}) + "\n") * 3


@pytest.fixture
def unread(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)

    def run(*arguments, output=writer):
        options = {"env": environment(tmp_path), "stdout": output, "stderr": subprocess.PIPE, "text": True}
        done = subprocess.run([*MANAGE, *arguments], input=QUESTIONS, timeout=120, **options)
        return done.returncode, done.stderr

    yield run
    os.close(writer)


@pytest.mark.parametrize("command", ["replay", "help", "showmigrations", "backup --help"])
def test_it_stops_quietly(unread, command):
    status, errors = unread(*command.split())
    assert (status in (0, 141), errors) == (True, "")


def test_its_status_says_that_answers_were_left_out(unread):
    assert unread("replay")[0] == 141


def test_lines_that_are_logged_there_are_no_tracebacks(unread):
    assert unread("shell", "-v0", "-c", "import logging; logging.error('one'); logging.error('two')")[1] == ""


def test_another_broken_pipe_is_still_a_fault(unread):
    script = "import os; reader, writer = os.pipe(); os.close(reader); os.write(writer, b'x')"
    status, errors = unread("shell", "-v0", "-c", script, output=subprocess.PIPE)
    assert (status, "BrokenPipeError" in errors) == (1, True)
