"""What visitors' exhibitions add to the league."""

from legion.core.features import Feature
from matches.exhibitions.actions import prune_exhibitions

FEATURE = Feature(pruning=[prune_exhibitions])
