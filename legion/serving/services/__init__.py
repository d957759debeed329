"""The site as separate processes, which share a database, a Redis server and a data folder."""
