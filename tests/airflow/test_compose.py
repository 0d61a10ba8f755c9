"""docker-compose.yml as Compose itself reads it. No container is started."""

import pytest

from benchmarks.compose_natively import resolved_compose_file
from broadsheet.local_airflow.secret_files import write_compose_secrets
from crawler.records import USUAL_LIMITS


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    return resolved_compose_file(tmp_path_factory.mktemp("compose"))["services"]


def test_ports_are_published_on_loopback_only(services):
    ports = [port for service in services.values() for port in service.get("ports", [])]
    assert {(port["host_ip"], port["target"]) for port in ports} == {
        ("127.0.0.1", 5432),
        ("127.0.0.1", 8080),
    }


def test_every_lasting_service_has_a_health_check(services):
    assert [name for name, service in services.items() if "healthcheck" not in service] == [
        "migrate"
    ]


def test_no_task_fails_for_waiting_behind_the_longest_crawls(services):
    """benchmarks/queue_trial.py runs this. Airflow queues 32 tasks at most."""
    settings = services["scheduler"]["environment"]
    workers = services["worker"]["deploy"]["replicas"]
    slots = workers * int(settings["AIRFLOW__CELERY__WORKER_CONCURRENCY"])
    longest_wait = (32 / slots - 1) * USUAL_LIMITS.source_seconds
    timeout = int(settings["AIRFLOW__SCHEDULER__TASK_QUEUED_TIMEOUT"])
    assert timeout > longest_wait
    tries = int(settings["AIRFLOW__SCHEDULER__NUM_STUCK_IN_QUEUED_RETRIES"])
    backfill = int(settings["AIRFLOW__CELERY_BROKER_TRANSPORT_OPTIONS__VISIBILITY_TIMEOUT"])
    assert timeout * tries > backfill


def test_secrets_are_private_random_and_never_replaced(tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    write_compose_secrets(first)
    written = first.read_text()
    for path in (first, second):
        write_compose_secrets(path)
    assert first.read_text() == written
    assert first.stat().st_mode & 0o077 == 0
    assert set(written.splitlines()).isdisjoint(second.read_text().splitlines())
    assert sorted(tmp_path.iterdir()) == [first, second]
