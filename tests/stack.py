"""The production stack as processes on loopback."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from datetime import UTC, datetime, time
from pathlib import Path
from zoneinfo import ZoneInfo

import psycopg

from tests.programs import need
from tests.servers import ROOT, Process, Site, environment, free_port, new_database

KATHMANDU = ZoneInfo("Asia/Kathmandu")


def postgres_program(name):
    return need("PostgreSQL", name, also_in=sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))


def listens(port):
    with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
        return True


def certify(host, folder):
    """A certificate that signs itself, with `privkey.pem` beside it."""
    request = f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={host}"
    request += f" -addext subjectAltName=DNS:{host} -keyout privkey.pem -out fullchain.pem"
    subprocess.run([need("OpenSSL", "openssl"), *request.split()], cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem"


def children_of(pid):
    listed = subprocess.run([need("procps", "pgrep"), "-P", str(pid)], capture_output=True, text=True)
    return [int(child) for child in listed.stdout.split()]


def _signal_each(pids, number):
    for pid in pids:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, number)


@contextlib.contextmanager
def stopped(pids):
    try:
        _signal_each(pids, signal.SIGSTOP)
        yield
    finally:
        _signal_each(pids, signal.SIGCONT)


class Postgres(Process):
    """A server of its own, which goes when the `with` ends."""

    def __init__(self):
        initdb, postgres = postgres_program("initdb"), postgres_program("postgres")
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="solitaire-postgres-")), free_port()
        self.url = f"postgres://solitaire@127.0.0.1:{self.port}/postgres"
        as_user = {"user": "nobody", "cwd": "/"} if os.geteuid() == 0 else {}  # it refuses to run as root
        if as_user:
            shutil.chown(self.folder, "nobody")
        data = ["-D", str(self.folder / "data")]
        options = ["-U", "solitaire", "-A", "trust", "-E", "UTF8", "--locale", "C.UTF-8", "--no-sync"]
        subprocess.run([initdb, *data, *options], check=True, capture_output=True, **as_user)
        command = [postgres, *data, "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        super().__init__(command, None, self.folder / "log", **as_user)

    def is_ready(self):
        with contextlib.suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True

    def kill(self):
        """With no checkpoint, as in a crash. Its children have process groups of their own, so it must tell them."""
        if self.process and self.process.returncode is None:
            self.signal(signal.SIGQUIT)
            self.process.wait()

    @contextlib.contextmanager
    def frozen(self):
        with stopped([self.process.pid]), stopped(children_of(self.process.pid)):
            yield

    def __exit__(self, *error):
        self.kill()
        shutil.rmtree(self.folder)


class PgBouncer(Process):
    """In transaction mode. It wipes a session after each transaction, so whatever relies on one fails every time."""

    def __init__(self, postgres):
        program = need("PgBouncer", "pgbouncer", also_in=["/usr/sbin"])
        self.port, self.postgres = free_port(), postgres
        settings = postgres.folder / f"pgbouncer-{self.port}.ini"
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=solitaire\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\ndefault_pool_size = 3\nserver_reset_query_always = 1\n"
        )
        as_user = {"user": "nobody", "cwd": "/"} if os.geteuid() == 0 else {}
        super().__init__([program, str(settings)], None, settings.with_suffix(".log"), **as_user)

    def is_ready(self):
        return listens(self.port)

    def before(self, database_url):
        return database_url.replace(f":{self.postgres.port}/", f":{self.port}/")


class Redis(Process):
    def __init__(self, folder):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        command = [need("Redis", "redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        super().__init__(command, None, Path(folder) / "redis.log", cwd=folder)

    def is_ready(self):
        return listens(self.port)


def _put_clock(clock, seconds_ahead):
    (draft := clock.with_name("next-clock")).write_text(str(seconds_ahead))
    draft.replace(clock)


def let_pass(site, seconds):
    """Put forward the clock of a site, and of all that share its `STACK_CLOCK`."""
    clock = Path(site.env["STACK_CLOCK"])
    _put_clock(clock, float(clock.read_text()) + seconds)


class Stack(contextlib.ExitStack):
    """A fresh database and Redis, and the means to start web, worker and beat processes on them."""

    def __init__(self, postgres, folder, **env):
        super().__init__()
        self.postgres, self.folder = postgres, Path(folder)
        self.redis = Redis(folder)
        self.database_url = new_database(postgres.url)
        self.env = {
            "DATABASE_URL": self.database_url,
            "REDIS_URL": self.redis.url,
            "SECRET_KEY": "one key for every process of this stack",
            "DJANGO_SETTINGS_MODULE": "tests.stack_settings",
            "STACK_CLOCK": str(self.folder / "clock"),
        } | env
        self.day = datetime.now(KATHMANDU).date()
        self.set_clock(time(12))
        self.site = Site(self._own_folder(), **self.env)  # not started: for commands

    def __enter__(self):
        self.enter_context(self.redis)
        self.callback(self.site.kill)
        return self

    def set_clock(self, time_of_day):
        """Move every process's clock to a time of today in Kathmandu."""
        offset = datetime.combine(self.day, time_of_day, KATHMANDU) - datetime.now(UTC)
        _put_clock(self.folder / "clock", offset.total_seconds())

    def _own_folder(self):
        return tempfile.mkdtemp(dir=self.folder)

    def web(self, *options):
        site = Site(self._own_folder(), **self.env)
        site.command += ["--no-migrate", *options]
        if (collected := self.site.data / "static").exists():
            shutil.copytree(collected, site.data / "static")
        return self.enter_context(site)

    def _celery(self, *arguments):
        folder = self._own_folder()
        command = [sys.executable, "-m", "celery", "--app", "solitaire_site", *arguments]
        return self.enter_context(Process(command, environment(folder, **self.env), f"{folder}/log", cwd=ROOT))

    def worker(self, *options):
        return self._celery("worker", "--concurrency", "2", "--hostname", f"worker-{free_port()}", *options)

    def hint_worker(self):
        return self.worker("--queues", "hints", "--concurrency", "1")

    def beat(self, *options):
        return self._celery("beat", *options)

    def connect(self):
        return psycopg.connect(self.database_url)

    def sql(self, query, *values):
        with self.connect() as connection:
            return connection.execute(query, values or None).fetchall()

    def waiting_for_a_lock(self):
        query = "select count(*) from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'"
        return self.sql(query)[0][0]
