from roster.founding import founding_path, is_founded


def welcome_lines(base_url: str) -> list[str]:
    """What `legion serve` prints once it is ready."""
    base_url = base_url.rstrip("/")
    lines = [f"Roll a match at {base_url}/exhibition/"]
    if not is_founded():
        lines += [
            "Found your league, and become its commissioner, with this one-time link:",
            base_url + founding_path(),
        ]
    return lines
