"""Runs the independent fits on a Dask cluster."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any

from joblib import parallel_config

from ..knowledge.errors import Refusal
from ..knowledge.wording import say
from .parallel import sharing

PATIENCE_SECONDS = 10


@contextmanager
def on_cluster(address: str) -> Iterator[None]:
    """Inside it, fits run on the workers of the scheduler at this address, and give the same results."""
    try:
        from distributed import Client
    except ImportError:
        raise Refusal(say("dask_missing")) from None
    try:
        client = Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise Refusal(say("scheduler_unreachable", address=address, cause=str(error))) from None
    with client:
        _check_workers(client, address)
        # Data that is scattered is lost with its worker. The result of a task is made again.
        token = sharing.set(lambda job: client.submit(_Kept(job), pure=False))
        try:
            with parallel_config(backend="dask", client=client):
                yield
        finally:
            sharing.reset(token)


class _Kept:
    """A task that returns its job. Dask would take a tuple or list that is an argument apart."""

    def __init__(self, job: object) -> None:
        self.job = job

    def __call__(self) -> object:
        return self.job


def _check_workers(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, PATIENCE_SECONDS)
    except TimeoutError:
        raise Refusal(say("scheduler_idle", address=address)) from None
    ours = version("grainsage")
    for worker, theirs in client.run(version, "grainsage", on_error="return").items():
        if theirs != ours:
            raise Refusal(say("worker_differs", worker=worker, version=ours))
