"""Offline deals, which a phone keeps and plays with no signal."""
