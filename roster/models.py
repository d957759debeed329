"""Each part holds its own models. Django finds them from here."""

import roster.accounts.models
import roster.applications.models
import roster.seasons.models
import roster.teams.models
import roster.wrestlers.models  # noqa: F401
