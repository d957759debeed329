"""The whole site in one process: a data folder, a web server, a worker and a scheduler."""
