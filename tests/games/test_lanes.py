"""A lane is held by a process, and by nothing that could outlive it."""

import subprocess
import sys

from tests.servers import ROOT

SCRIPT = """
import os, signal
from games import lanes

def is_free():
    with lanes.slow_lane() as slow, lanes.stocking_lane() as stocking:
        return slow, stocking

lanes.share_out(2)
reading, writing = os.pipe()
if not (child := os.fork()):
    with lanes.slow_lane(), lanes.stocking_lane():
        os.write(writing, b"held")
        signal.pause()
os.read(reading, 4)
print(is_free())
os.kill(child, signal.SIGKILL)
os.waitpid(child, 0)
print(is_free(), is_free())
"""


def test_a_lane_is_free_as_soon_as_its_holder_is_killed():
    said = subprocess.run(
        [sys.executable, "-c", SCRIPT], cwd=ROOT, capture_output=True, text=True, check=True, timeout=60
    )
    assert said.stdout == "(False, False)\n(True, True) (True, True)\n"
