"""Schemathesis makes a few requests of each route from the OpenAPI schema.

TANKFOLD_FUZZ sets how many, and adds requests that break the schema, which take minutes to make.
"""

import os
import time

import hypothesis
import pytest
import schemathesis
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

import tankfold as tf
from tankfold.web.errors import FAULT

EXAMPLES = int(os.environ.get("TANKFOLD_FUZZ", 2))
MODES = list(schemathesis.GenerationMode)[: 2 if "TANKFOLD_FUZZ" in os.environ else 1]
JOB_SECONDS = 0.1


def end_jobs(jobs):
    """Each gets a moment first. A job's failure is a 500 that the status does not show."""
    deadline = time.monotonic() + JOB_SECONDS
    while not all(job.finished for job in jobs.listed()) and time.monotonic() < deadline:
        time.sleep(0.01)
    jobs.stop(300)
    for job in jobs.listed():
        assert job.finished
        assert job.error != FAULT
        jobs.drop(job)


@pytest.mark.parametrize("mode", MODES, ids=lambda mode: mode.value)
def test_no_request_fails_the_server_or_a_job(server, data, mode):
    tf.import_hands(data / "cases")
    schema = schemathesis.openapi.from_url(f"{server.url}openapi.json")
    operations, sent = [found.ok() for found in schema.get_all_operations()], set()

    def send(case):
        sent.add(case.operation.label)
        case.call_and_validate(checks=[not_a_server_error, response_schema_conformance], timeout=300)
        end_jobs(server.state.jobs)

    for operation in operations:

        @hypothesis.settings(
            max_examples=EXAMPLES,
            phases=[hypothesis.Phase.generate],
            suppress_health_check=list(hypothesis.HealthCheck),
        )
        @hypothesis.given(operation.as_strategy(generation_mode=mode))
        def fuzz(case):
            send(case)

        try:
            fuzz()
        except hypothesis.errors.Unsatisfiable:  # a route without inputs cannot be asked wrongly
            assert mode == schemathesis.GenerationMode.NEGATIVE
    assert len(sent) > len(operations) / 2
