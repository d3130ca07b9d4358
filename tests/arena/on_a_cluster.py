"""Run by a test inside a network namespace: a scheduler and two workers, of which one is killed midway."""

import fcntl
import json
import socket
import struct
import subprocess
import sys
from pathlib import Path

from distributed import Client, LocalCluster
from typer.testing import CliRunner

import tankfold as tf
from tankfold.arena import cluster
from tankfold.cli.app import app

SET_FLAGS, UP = 0x8914, 1


def main(bot):
    with socket.socket() as control:
        fcntl.ioctl(control, SET_FLAGS, struct.pack("16sH14x", b"lo", UP))
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as local,
        Client(local) as client,
    ):
        address, options = (
            local.scheduler_address,
            ["--host", "127.0.0.1", "--nthreads", "1", "--no-nanny", "--no-dashboard"],
        )
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, *options]
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            client.wait_for_workers(2, timeout=100)
            seen = {"workers": [len(client.nthreads())]}
            arguments = [
                "match",
                "shark",
                "random",
                "--hands",
                "30000",
                "--seed",
                "7",
                "--json",
                "--scheduler",
            ]
            seen["match"] = json.loads(CliRunner().invoke(app, [*arguments, address]).stdout)["results"]
            mining = ["mine", "actions", str(Path(__file__).parents[1] / "data/formats"), "--json"]
            seen["mined"] = [
                json.loads(CliRunner().invoke(app, [*mining, *more]).stdout)["actions"]
                for more in (["--scheduler", address], [])
            ]
            seen["tasks"] = list(local.scheduler.task_prefixes)

            def kill(done, _total):
                if done == 100:
                    workers[0].kill()

            with cluster.connected(address) as executor:
                result = tf.sng(
                    [bot, "simple", "random"], games=1000, stack=30, seed=7, executor=executor, progress=kill
                )
            seen["workers"].append(len(client.nthreads()))
        finally:
            for worker in workers:
                worker.kill()
    cluster._CONNECT_SECONDS = 0.2
    seen["absent"] = CliRunner().invoke(app, [*arguments, address]).stderr
    print(json.dumps(seen | {"hands": result.hands, "places": [score.places for score in result.results]}))


if __name__ == "__main__":
    main(sys.argv[1])
