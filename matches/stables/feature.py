"""What tag teams and stables add to the league."""

from legion.core.backup_policy import WHOLE
from legion.core.features import Feature

FEATURE = Feature(
    backup={"matches.FormerName": WHOLE, "matches.Member": WHOLE, "matches.Stable": WHOLE},
)
