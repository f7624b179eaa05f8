"""Keeping names fit to show: what is refused, what players report, and what staff answer."""
