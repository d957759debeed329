"""The whole league in one file, and back again. docs/hosting/backups.md describes the file."""
