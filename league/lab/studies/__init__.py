"""The questions themselves, as plain Python. Worker processes load these without Django."""
