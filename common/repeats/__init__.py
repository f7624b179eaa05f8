"""Makes every form safe to send twice. docs/formats.md describes how."""
