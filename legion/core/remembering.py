from legion.core.cache import cached as remembered  # noqa: F401
