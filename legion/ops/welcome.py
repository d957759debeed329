from django.conf import settings

from roster.accounts.founding import founding_path, is_founded


def welcome_lines(base_url: str) -> list[str]:
    """What the web server prints once it is ready."""
    base_url = settings.LEGION_URL or base_url.rstrip("/")
    lines = [f"Roll a match at {base_url}/exhibition/"]
    if not is_founded():
        lines += [
            "Found your league, and become its commissioner, with this one-time link:",
            base_url + founding_path(),
        ]
    return lines
