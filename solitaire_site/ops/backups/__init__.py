"""Backups: one zip file that holds the database and the secret key."""
