"""Players without an account."""
