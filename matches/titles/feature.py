"""What titles add to the league."""

from legion.core.backup_policy import WHOLE
from legion.core.features import Feature
from matches.signals import result_corrected, show_published
from matches.titles.notices import follow_correction, tell_new_champions

FEATURE = Feature(
    reactions=[show_published.then(tell_new_champions), result_corrected.then(follow_correction)],
    backup={
        "matches.Belt": WHOLE,
        "matches.BeltDecision": WHOLE,
        "matches.PastReign": WHOLE,
        "matches.Stake": WHOLE,
    },
)
