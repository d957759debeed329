"""The weekly award, the four season awards and the Dunn Cup."""
