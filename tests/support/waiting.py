from league.home.to_dos import for_viewer
from roster.seasons.models import Season


def tasks_of(viewer):
    """What the home page says is waiting for them."""
    return for_viewer(viewer, Season.current())
