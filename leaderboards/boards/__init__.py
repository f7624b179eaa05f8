"""The boards for a day, a week and all time."""
