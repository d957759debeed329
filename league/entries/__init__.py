"""Written matches, such as the Zenith."""
