"""`--scheduler`, on a real Dask scheduler and two worker processes on loopback."""

import json
import os
import subprocess
import sys
import threading
import time
from types import SimpleNamespace

import pytest
from distributed import Client
from made_up_groups import plots, rings
from serving import free_port

from grainsage.miner import scheduler

on_demand = pytest.mark.skipif(not os.environ.get("GRAINSAGE_LONG"), reason="long: set GRAINSAGE_LONG=1")


def free_address():
    return f"tcp://127.0.0.1:{free_port()}"


@pytest.fixture
def cluster(tmp_path):
    address, started = free_address(), []

    def start(*words):
        command = [sys.executable, "-m", "dask", *words, "--host", "127.0.0.1", "--no-dashboard"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        quiet["env"] = os.environ | {"OMP_NUM_THREADS": "1"}  # as on a machine with other cores than ours
        started.append(
            subprocess.Popen([*command, "--dashboard-address", "127.0.0.1:0"], cwd=tmp_path, **quiet)
        )
        return started[-1]

    try:
        head = start("scheduler", "--port", address.rpartition(":")[2])
        workers = {
            name: start("worker", address, "--no-nanny", "--nthreads", "1", "--name", name) for name in "ab"
        }
        with Client(address, timeout=60, set_as_default=False) as client:
            client.wait_for_workers(2, 60)
            yield SimpleNamespace(address=address, head=head, workers=workers, client=client)
    finally:
        for process in started:
            process.kill()
            process.wait()


@pytest.fixture
def clustered(run, tmp_path):
    def clustered(table, *options):
        table.to_csv(tmp_path / "made-up.csv", index=False)
        result = run("cluster", tmp_path / "made-up.csv", "--json", "--lang", "en", *options)
        return result.output if result.exit_code else json.loads(result.stdout)

    return clustered


def once_at_work(cluster, act):
    """Calls `act` with the name of the worker that holds the shared table, while fits are running."""

    def holders(dask_scheduler):
        tasks = dask_scheduler.tasks.values()
        running = any(task.state == "processing" and task.dependencies for task in tasks)
        return [worker.name for task in tasks if running and task.dependents for worker in task.who_has or ()]

    def watch():
        deadline = time.monotonic() + 60
        while not (names := cluster.client.run_on_scheduler(holders)) and time.monotonic() < deadline:
            time.sleep(0.005)
        act(names[0])

    threading.Thread(target=watch, daemon=True).start()


def test_a_worker_that_is_killed_changes_no_result(cluster, clustered):
    table, options = plots(300, noise=3)[0], ("--method", "link-ensemble")
    once_at_work(cluster, lambda name: cluster.workers[name].kill())
    assert clustered(table, *options, "--scheduler", cluster.address) == clustered(table, *options)
    assert sorted(worker.poll() is None for worker in cluster.workers.values()) == [False, True]


@on_demand
def test_every_method_gives_the_local_result(cluster, clustered):
    methods = "auto kmeans ward cmeans cavm fcm dsom-fcm isc-clarans ga-isc morse link-ensemble"
    for table in (plots(1200, noise=3)[0], rings(900)[0].round(1)):
        for method in methods.split():
            there, here = (
                clustered(table, "--method", method, *where)
                for where in (["--scheduler", cluster.address], [])
            )
            assert (there["labels"], there["stability"]) == (here["labels"], here["stability"]), method


@on_demand
@pytest.mark.parametrize(("lost", "told"), [("scheduler", "was lost"), ("workers", "has no workers")])
def test_losing_the_cluster_is_a_clear_error(cluster, clustered, lost, told):
    processes = [cluster.head] if lost == "scheduler" else cluster.workers.values()
    once_at_work(cluster, lambda _: [process.kill() for process in processes])
    assert told in clustered(plots(1200, noise=3)[0], "--scheduler", cluster.address)


@pytest.mark.parametrize("address", [None, "tcp://127.0.0.1:port", "ftp://127.0.0.1:1", ""])
def test_an_unreachable_scheduler_is_a_clear_error(clustered, monkeypatch, address):
    monkeypatch.setattr(scheduler, "PATIENCE_SECONDS", 1)
    address = free_address() if address is None else address
    assert f"No Dask scheduler answers at “{address}”" in clustered(plots()[0], "--scheduler", address)


def test_without_dask_the_message_says_what_to_install(clustered, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert ".[dask]" in clustered(plots()[0], "--scheduler", free_address())
