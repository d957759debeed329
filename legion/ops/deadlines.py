"""Everything on the league's timeline."""

from league.draft.picks import PICK_CLOCK
from league.knockouts.upkeep import keep_cups_current
from league.market.clock import BIDDING_CLOSES
from league.votes.counting import VOTING_CLOSES
from legion.core.features import features
from legion.core.timeline import timeline
from matches.shows.clock import SHOW_GOES_OUT, SHOW_LOCKS, finish_late_rolls

timeline.deadlines += [deadline for feature in features() for deadline in feature.deadlines]
# At one instant, a show locks with the HP and the signings that the others bring.
timeline.deadlines += [VOTING_CLOSES, BIDDING_CLOSES, SHOW_GOES_OUT, SHOW_LOCKS, PICK_CLOCK]
timeline.loose_ends += [finish_late_rolls, keep_cups_current]
