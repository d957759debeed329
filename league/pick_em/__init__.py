"""Pick'em: anyone with an account predicts each week's card, for a point a match."""
