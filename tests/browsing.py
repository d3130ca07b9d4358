"""The app on loopback, and clients for it."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import httpx
import json_fields

from tankfold.web.server import opened

# Chromium's own traffic, which has nothing to do with the page.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class Api(httpx.Client):
    """Paths are below /api/v1. Further keywords are httpx's."""

    def __init__(self, url, **options):
        super().__init__(base_url=f"{url}api/v1", timeout=300, trust_env=False, **options)
        self.url, self._started_by = url, {}
        self.event_hooks["response"].append(self._note_job)

    def _note_job(self, response):
        if response.status_code == 202:
            route = re.sub("[0-9a-f]{16}|saved", "{id}", response.url.path.removeprefix("/api/v1"))
            self._started_by[json.loads(response.read())["id"]] = f"POST {route}"

    @property
    def static(self):
        """The address of the pages' files."""
        return self.url + re.search(r'"/(static/\w+/)app.js"', self.get(self.url).text)[1]

    def ok(self, method, path, body=None, **options):
        response = self.request(method, path, json=body, **options)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def refused(self, method, path, body=None, status=400, **options):
        """The reason."""
        response = self.request(method, path, json=body, **options)
        assert response.status_code == status, response.text
        return response.json()["error"]

    def cancel(self, job):
        return self.ok("POST", f"/jobs/{job['id']}/cancel")

    def ended(self, job):
        """The schema leaves a result open, so its fields are pinned with those of the commands."""
        deadline = time.monotonic() + 300
        while job["state"] not in ("done", "failed", "cancelled"):
            assert time.monotonic() < deadline, job
            time.sleep(0.02)
            job = self.ok("GET", f"/jobs/{job['id']}")
        if job["state"] == "done" and "result" in job and job["id"] in self._started_by:
            json_fields.check(self._started_by[job["id"]], job["result"])
        return job

    def result(self, path, body=None):
        """Of the job that this starts."""
        job = self.ended(self.ok("POST", path, body))
        assert job["state"] == "done", job["error"]
        return job["result"]


@contextmanager
def app_in_this_process(host="127.0.0.1", **options):
    with opened(host, 0, **options) as server:
        thread = threading.Thread(target=server.run)
        thread.start()
        try:
            yield server
        finally:
            server.stop()
            thread.join()


@contextmanager
def app_as_a_command(home, *arguments):
    """Its address. TANKFOLD_INSTALLED names a folder into which the wheel was installed, to run that copy."""
    environment = os.environ | {"TANKFOLD_HOME": str(home)}
    if installed := os.environ.get("TANKFOLD_INSTALLED"):
        assert os.path.isfile(f"{installed}/tankfold/web/app.py")  # noqa: PTH113
        environment["PYTHONPATH"] = installed
    command = [sys.executable, "-P", "-m", "tankfold", "web", "--port", "0", "--json", *arguments]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
        try:
            yield json.loads(process.stdout.readline())["url"]
        finally:
            process.terminate()
