def welcome_lines(base_url: str) -> list[str]:
    """What `legion serve` prints once it is ready."""
    return [f"Roll a match at {base_url.rstrip('/')}/exhibition/"]
