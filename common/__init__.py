"""What every app uses: dates, digits, limits, plain SQL, and forms that are safe to send twice."""
