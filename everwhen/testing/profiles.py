"""Hypothesis settings. Both give the same examples on every run, and keep no example database."""

from hypothesis import HealthCheck, settings

QUICK = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=10,
    stateful_step_count=30,
    report_multiple_bugs=False,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.data_too_large],
)
DEEP = settings(QUICK, max_examples=200, stateful_step_count=80)
