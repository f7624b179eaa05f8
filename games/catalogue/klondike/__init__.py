"""Klondike, turning one card or three."""
