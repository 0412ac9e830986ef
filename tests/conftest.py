from hypothesis import HealthCheck, settings

# Seeded and untimed, so that a slow machine gives the same verdict as a quick one.
settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")
