"""Running a cup, and putting its ties on cards."""
