"""Each part holds its own models. Django finds them from here."""

import matches.results.models
import matches.shows.models
import matches.stables.models
import matches.standing_orders.models
import matches.titles.models  # noqa: F401
