from league.draft.transfers import open_cards_with, transfer  # noqa: F401
