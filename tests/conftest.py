from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.support.browser", "tests.support.server", "tests.support.skips"]

# The same examples on every run and every machine, however busy it is.
settings.register_profile(
    "legion",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("legion")
