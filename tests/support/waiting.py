from league.pages.waiting.everything import for_viewer
from roster.models import Season


def tasks_of(viewer):
    """What the home page says is waiting for them."""
    return for_viewer(viewer, Season.current())
