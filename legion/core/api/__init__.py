"""What every endpoint under /api/ shares."""
