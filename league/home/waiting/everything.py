from league.home.to_dos import for_viewer

__all__ = ["for_viewer"]
