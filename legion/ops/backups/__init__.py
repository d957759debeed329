"""The whole league in one file, and back again. docs/backups.md describes the file."""
