"""What a roll's page and its API reply both tell someone who wants to check it."""

from matches.results.models import Outcome


def file_name_for(outcome: Outcome) -> str:
    """Numbers only, so that it is safe in a header, in a shell and on any disk."""
    return f"legion-match-{outcome.match_id}-roll-{outcome.number}.json"


def follows_a_void(outcome: Outcome) -> bool:
    """Whether an earlier roll spent the secret that the match was announced with."""
    if outcome.seal_id is None:
        return False
    earlier = Outcome.objects.filter(match=outcome.match_id, number__lt=outcome.number)
    return earlier.filter(seal__isnull=False).exists()
