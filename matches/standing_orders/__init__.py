"""What handlers leave word of, since they aren't there when a match is rolled."""
