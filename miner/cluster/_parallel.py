"""Independent fits go through joblib, so the caller's `parallel_config` says where they run."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any, TypeVar, cast

from joblib import Parallel, delayed, parallel_config

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

#: Turns what the fits share into what is sent with each. On a Dask cluster that is a future.
sharing = ContextVar[Callable[[Any], Any]]("sharing", default=lambda job: job)


def each(task: Callable[[Job, int], Outcome], job: Job, numbers: Iterable[int]) -> list[Outcome]:
    """Return `task(job, number)` for each number. A task draws its randomness from those two alone."""
    numbers = list(numbers)
    if len(numbers) < 2:
        return [task(job, number) for number in numbers]
    shared = sharing.get()(job)
    return cast(list[Outcome], Parallel()(delayed(_alone)(task, shared, number) for number in numbers))


def _alone(task: Callable[[Job, int], Outcome], job: Job, number: int) -> Outcome:
    """Run one task without further parallelism.

    A task's own fits stay where it runs: handing them on would only hold up its worker.
    """
    if result := getattr(job, "result", None):  # a future: with one worker left, joblib runs the tasks here
        job = result()
    with parallel_config(backend="sequential"):
        return task(job, number)
