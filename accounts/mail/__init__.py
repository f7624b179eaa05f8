"""Email addresses, and the mail that resets a password."""
