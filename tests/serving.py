"""Runs `grainsage serve` for a test, on a free loopback port."""

import contextlib
import multiprocessing
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

GRAINSAGE = Path(sys.executable).with_name("grainsage")
#: What a server would spend most of its start importing. A process that has them is forked instead.
PRELOADED = [
    "grainsage.ui.cli.serve",
    "grainsage.ui.server.startup",
    "grainsage.knowledge.checker.checks",
    "cn2an",
    "pypinyin",
]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _new_log(home):
    home.mkdir(parents=True, exist_ok=True)
    (log := home / "server.log").write_text("")
    return log


def _wait_until_up(log, alive):
    deadline = time.monotonic() + 90
    while "grainsage is at" not in log.read_text():
        assert alive() and time.monotonic() < deadline, log.read_text()
        time.sleep(0.05)


@contextlib.contextmanager
def server_process(home, port, *options, command=GRAINSAGE):
    """The program itself, as a user starts it."""
    log, environment = _new_log(home), {**os.environ, "GRAINSAGE_HOME": str(home)}
    with log.open("w") as output:
        server = subprocess.Popen(
            [command, "serve", "--port", str(port), *options],
            env=environment,
            cwd=home,
            stdout=output,
            stderr=output,
        )
    try:
        _wait_until_up(log, lambda: server.poll() is None)
        yield server
    finally:
        server.terminate()
        server.wait(30)
    assert "Traceback" not in log.read_text(), log.read_text()


def forks():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(PRELOADED)
    return context


def _serve(home, port, options, log):
    from grainsage.ui.cli import main

    os.environ["GRAINSAGE_HOME"] = str(home)
    os.chdir(home)
    with log.open("w") as output:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(output.fileno(), stream.fileno())
    sys.argv = ["grainsage", "serve", "--port", str(port), *options]
    main()


@contextlib.contextmanager
def forked_server(home, port, *options):
    log = _new_log(home)
    server = forks().Process(target=_serve, args=(home, port, options, log))
    server.start()
    try:
        _wait_until_up(log, server.is_alive)
        yield server
    finally:
        server.terminate()
        server.join(30)
        stopped = not server.is_alive()
        server.kill()
    assert stopped and "Traceback" not in log.read_text(), log.read_text()


@contextlib.contextmanager
def serving(home, command=None, port=None):
    """Gives the address of a fork that runs the command or, with `command`, of that program."""
    port = port or free_port()
    with server_process(home, port, command=command) if command else forked_server(home, port):
        yield f"http://127.0.0.1:{port}"
