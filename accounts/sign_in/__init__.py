"""Signing up, signing in and passwords."""
