"""With LEGION_NO_SKIPS=1, as in CI, whatever is skipped fails."""

import os

import pytest


def _fail_if_skipped(report):
    if os.environ.get("LEGION_NO_SKIPS") == "1" and report.skipped:
        reason = report.longrepr[2] if isinstance(report.longrepr, tuple) else report.longrepr
        report.outcome = "failed"
        report.longrepr = f"LEGION_NO_SKIPS is set, but this did not run. {reason}"
        vars(report).pop("wasxfail", None)  # pytest wouldn't count it as a failure
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _fail_if_skipped((yield))
