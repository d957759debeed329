"""What house rules do to a match, and what one card or conditional order is worth."""
