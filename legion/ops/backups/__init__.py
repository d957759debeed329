"""The whole league in one file, and back again. docs/backup-format.md describes the file."""
