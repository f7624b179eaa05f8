"""Runs a command with DATABASE_URL naming a PostgreSQL server that lasts as long as it does.

python -m tests.on_postgresql scripts/test
"""

import os
import subprocess
import sys

from tests.stack import Postgres

if __name__ == "__main__":
    with Postgres() as postgres:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": postgres.url})
    sys.exit(status)
