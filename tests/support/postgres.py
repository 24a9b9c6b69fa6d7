"""A throwaway PostgreSQL server on loopback, started on first use and stopped when the tests end.

Import the fixtures that a test file uses: `from tests.support.postgres import database  # noqa: F401`.
"""

import atexit
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from functools import cache
from itertools import count
from pathlib import Path

import pytest

_NUMBERS = count(1)


@pytest.fixture
def postgres():
    """The URL of a new, empty database, spelled as hosts spell it."""
    return new_database()


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path):
    """The URL of a new database of each kind in turn."""
    return f"sqlite:///{tmp_path / 'josagye.db'}" if request.param == "sqlite" else new_database()


def new_database():
    name = f"test_{next(_NUMBERS)}"
    administer(f"CREATE DATABASE {name}")
    return _url(_server(), name)


def administer(statement):
    port = _server()
    import psycopg

    with psycopg.connect(_url(port, "postgres"), autocommit=True) as connection:
        connection.execute(statement)


def cut_connections(url):
    """Drop every connection to a database, as a host's maintenance does."""
    name = url.rpartition("/")[2]
    administer(f"SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = '{name}'")


def _url(port, name):
    return f"postgres://josagye@127.0.0.1:{port}/{name}"


@cache
def _server():
    """Returns its port."""
    programs = _programs()
    folder = Path(tempfile.mkdtemp(prefix="josagye-postgres-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    options = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.STDOUT}
    if os.name == "posix" and os.geteuid() == 0:  # PostgreSQL will not run as root
        options["user"] = "nobody"
        shutil.chown(folder, "nobody")
    create = [programs / "initdb", "-D", "data", "-U", "josagye", "-A", "trust", "-E", "UTF8"]
    subprocess.run([*create, "--no-locale", "--no-sync"], check=True, **options)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    serve = [programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
    server = subprocess.Popen(serve, **options)
    atexit.register(_stop, server)
    while subprocess.call([programs / "pg_isready", "-h", "127.0.0.1", "-p", str(port)], **options):
        assert server.poll() is None, "PostgreSQL did not start"
        time.sleep(0.05)
    return port


def _stop(server):
    server.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
    server.wait(60)


def _programs():
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True), shutil.which("initdb")]
    if found[0] is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL's server is not installed")
    return Path(found[0]).resolve().parent
