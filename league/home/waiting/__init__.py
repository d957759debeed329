from league.home import to_dos as everything
from legion.core.features import ToDo as Task

__all__ = ["Task", "everything"]
