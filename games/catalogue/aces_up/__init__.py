"""Aces Up."""
