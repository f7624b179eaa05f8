"""Plumbing that every app uses: plain SQL, locks, rate limits, language and redirects."""
