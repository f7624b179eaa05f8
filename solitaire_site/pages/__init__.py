"""The pages that draw on several apps. Each view reads what it needs, and passes that to its template."""
