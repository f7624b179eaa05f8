"""How games ended: storing, checking, replaying and sharing results."""
