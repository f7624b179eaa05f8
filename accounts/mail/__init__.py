"""Email addresses, and the mails that confirm one or reset a password."""
