"""Schemathesis makes requests from the OpenAPI schema, both fitting and not. TANKFOLD_FUZZ sets how many."""

import os
import time

import hypothesis
import pytest
import schemathesis
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from tankfold.web.errors import FAULT

EXAMPLES = int(os.environ.get("TANKFOLD_FUZZ", 4))
JOB_SECONDS = 0.3


@pytest.fixture(scope="module")
def described(_server):
    return schemathesis.openapi.from_url(f"{_server.url}openapi.json")


schema = schemathesis.pytest.from_fixture("described")


@schema.parametrize()
@hypothesis.settings(max_examples=EXAMPLES, suppress_health_check=list(hypothesis.HealthCheck))
def test_no_request_fails_the_server_or_a_job(case, server):
    case.call_and_validate(checks=[not_a_server_error, response_schema_conformance])
    jobs, deadline = server.state.jobs, time.monotonic() + JOB_SECONDS
    while not all(job.finished for job in jobs.listed()) and time.monotonic() < deadline:
        time.sleep(0.01)
    jobs.stop(120)
    for job in jobs.listed():
        assert job.finished
        assert job.error != FAULT
