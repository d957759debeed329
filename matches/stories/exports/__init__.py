"""What leaves the site: forum posts, the feed, the calendar and link previews."""
