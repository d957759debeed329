"""A poster for each show and a graphic for each match, drawn from how they are billed."""
