"""What makes the site this league's own: its pictures, colours, tagline and links."""
