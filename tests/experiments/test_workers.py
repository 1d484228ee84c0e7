"""Local processes and a Dask cluster give what one process gives."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest
from distributed import LocalCluster

from capgauge.audio.decode import load

# Dask listens on every interface, and looks for a route to the internet, unless given each host.
LOOPBACK = "127.0.0.1"
WORKER = f"""
import asyncio, sys
from distributed import Worker

def keep_out(event, arguments):
    if event == "open" and str(arguments[0]).startswith(sys.argv[2]):
        raise PermissionError("this worker has another disk")

async def serve():
    places = dict(host="{LOOPBACK}", dashboard=False, dashboard_address="{LOOPBACK}:0")
    async with Worker(sys.argv[1], nthreads=1, local_directory=".", **places) as worker:
        await worker.finished()

sys.addaudithook(keep_out)
asyncio.run(serve())
"""


@pytest.fixture
def held(rig, monkeypatch, tmp_path_factory):
    """The file in which a worker that is stuck in a clip leaves its process id."""
    mark = tmp_path_factory.mktemp("held") / "pid"
    monkeypatch.setenv("HELD", str(mark))
    rig.clip("a", tags=["talk"])
    rig.clip("b", "猫", speech="weather", language="ja")
    rig.clip("c", speech="meeting")
    return mark


@pytest.fixture
def sweep(rig):
    noise = rig.sound("noise", load(rig.set.clip("a").audio)[::-1].copy())
    return "--mix", noise, "--snr", "20,30", "--setting", "agc=on,off"


@pytest.fixture
def cluster(rig, held, eventually):
    cluster = LocalCluster(
        n_workers=0,
        host=LOOPBACK,
        protocol="tcp",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": f"{LOOPBACK}:0"},
    )
    words = [sys.executable, "-c", WORKER, cluster.scheduler_address, rig.root]
    workers = [subprocess.Popen(words, cwd=held.parent) for _ in range(2)]
    try:
        eventually(lambda: len(cluster.scheduler.workers) == 2)
        yield cluster
    finally:
        for worker in workers:
            worker.kill()
            worker.wait()
        stop(cluster)


def stop(cluster):
    """Now and then Dask never finishes closing a cluster, which would hang the whole run."""
    with suppress(TimeoutError):
        cluster.close(timeout=20)


def captions(rig, report):
    return [(row["values"], row["groups"], rig.events(row["run"])) for row in report["sweep"]]


def expected(rig, sweep):
    found = captions(rig, rig.bench("here", "--model", "experiments.recognisers:checksum", *sweep))
    assert len({events["a"][-1].text for *_, events in found}) == 4
    return found


def test_a_sweep_on_a_cluster_equals_the_local_one_and_survives_losing_a_worker(
    rig, held, sweep, cluster, eventually
):
    options = "--model", "experiments.recognisers:held", "--cluster", cluster.scheduler_address
    with ThreadPoolExecutor() as pool:
        killing = pool.submit(lambda: eventually(held.exists) and kill(held))
        report = rig.bench("there", *options, *sweep)
        killing.result()
    assert len(cluster.scheduler.workers) == 1
    assert captions(rig, report) == expected(rig, sweep)


def test_local_processes_give_the_same_and_resume_after_one_dies(rig, held, sweep, eventually):
    options = "--model", "experiments.recognisers:held", "--jobs", "2", *sweep
    with ThreadPoolExecutor() as pool:
        pool.submit(lambda: eventually(held.exists) and kill(held))
        assert "A worker died" in rig("bench", "--name", "there", *options, exit=2).stderr
    assert captions(rig, rig.bench("there", *options)) == expected(rig, sweep)


def test_a_scheduler_that_stops_ends_the_bench_in_one_line(rig, held, cluster, eventually):
    options = "--model", "experiments.recognisers:held", "--cluster", cluster.scheduler_address
    with ThreadPoolExecutor() as pool:
        pool.submit(lambda: eventually(held.exists) and stop(cluster))
        refusal = rig("bench", "--name", "r", *options, exit=2)
    assert "again to resume" in refusal.stderr.splitlines()[-1]


def kill(held):
    psutil.Process(int(held.read_text())).kill()
