"""Tag teams and stables, which handlers form among themselves."""
