"""Runs the independent fits on a Dask cluster."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from threading import Event, Thread
from typing import Any
from weakref import WeakSet

from joblib import parallel_config

from ..knowledge.errors import Refusal
from ..knowledge.wording import say
from .cluster._parallel import sharing

PATIENCE_SECONDS = 10


@contextmanager
def on_cluster(address: str) -> Iterator[None]:
    """A context in which fits run on the workers of the Dask scheduler at this address.

    They give the same results as without it.
    """
    try:
        from distributed import Client
        from distributed.comm.addressing import get_address_host_port
    except ImportError:
        raise Refusal(say("dask_missing")) from None
    try:
        get_address_host_port(address)  # a client with a malformed one hangs at exit
        client = Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise Refusal(say("scheduler_unreachable", address=address, cause=str(error))) from None
    shared, done, idle = WeakSet(), Event(), Event()

    def share(job: object) -> object:
        # Data that is scattered is lost with its worker. The result of a task is made again.
        shared.add(future := client.submit(_Kept(job), pure=False))
        return future

    def watch() -> None:
        """Cancel the fits when the last worker is gone.

        Dask would wait for new workers for ever. Cancelling what the fits share cancels them too.
        """
        with suppress(Exception):  # that of a lost scheduler reaches the fits by itself
            while not done.wait(1):
                if not _has_workers(client):
                    idle.set()
                    client.cancel(list(shared))

    with _unlogged(), client, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")
        _check_workers(client, address)
        token = sharing.set(share)
        Thread(target=watch, daemon=True).start()
        try:
            with parallel_config(backend="dask", client=client):
                yield
        except Exception as error:
            if isinstance(error, TimeoutError):  # joblib's own wait for a worker
                idle.set()
            if idle.is_set() or client.status != "running":
                raise Refusal(
                    say("scheduler_idle" if idle.is_set() else "scheduler_lost", address=address)
                ) from error
            raise
        finally:
            done.set()
            sharing.reset(token)


@contextmanager
def _unlogged() -> Iterator[None]:
    """Silence Dask's log. Dask logs tracebacks for what we say in a sentence."""
    logger = logging.getLogger("distributed")
    level = logger.level
    logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        logger.setLevel(level)


class _Kept:
    """A task that returns its job. Dask would take a tuple or list that is an argument apart."""

    def __init__(self, job: object) -> None:
        self.job = job

    def __call__(self) -> object:
        return self.job


def _has_workers(client: Any) -> bool:
    try:
        client.wait_for_workers(1, PATIENCE_SECONDS)
    except TimeoutError:
        return False
    return True


def _check_workers(client: Any, address: str) -> None:
    if not _has_workers(client):
        raise Refusal(say("scheduler_idle", address=address))
    ours = version("grainsage")
    for worker, theirs in client.run(version, "grainsage", on_error="return").items():
        if theirs != ours:
            raise Refusal(say("worker_differs", worker=worker, version=ours))
