"""Each part holds its own models. Django finds them from here."""

from legion.core.features import modules_named

modules_named("models", within="league.")
