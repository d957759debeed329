"""Each part holds its own models. Django finds them from here."""

import league.awards.models
import league.booking.models
import league.draft.models
import league.entries.models
import league.knockouts.models
import league.lab.models
import league.market.models
import league.pick_em.models
import league.records.models
import league.seasons.models
import league.votes.models  # noqa: F401
