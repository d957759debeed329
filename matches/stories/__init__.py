"""What people write round the results: stories, segments, news, feuds and titles."""
