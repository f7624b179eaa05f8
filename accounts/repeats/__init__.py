"""Makes every form safe to send twice. docs/design.md describes how."""
