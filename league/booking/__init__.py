"""Booking a week: `proposal.propose` is the pure search, and `actions.book_week` saves its card."""
