"""What awards add to the league."""

from league.awards import to_dos
from legion.core.backup_policy import WHOLE
from legion.core.features import Feature

FEATURE = Feature(
    to_dos=[to_dos.for_viewer],
    backup={"league.AwardDecision": WHOLE, "league.EarlyEnd": WHOLE},
)
