"""The commissioner's house rules, deck and referees."""
