"""What titles add to the league."""

from legion.core.backup_policy import WHOLE
from legion.core.features import Feature

FEATURE = Feature(
    backup={"matches.Belt": WHOLE, "matches.BeltDecision": WHOLE, "matches.Stake": WHOLE}
)
