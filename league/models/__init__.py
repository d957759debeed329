from league.models import ending  # noqa: F401 (registers its models)
from league.models.draft import Draft, Place, RankedChoice, RankedList

__all__ = ["Draft", "Place", "RankedChoice", "RankedList"]
