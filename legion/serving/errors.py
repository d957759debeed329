class StartupError(Exception):
    """The site can't start. The message is one line that names the cause and the way out."""
