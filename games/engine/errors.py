"""The two ways input goes wrong: it cannot be read, or it is against the rules."""


def gettext_noop(message: str) -> str:
    """Mark a message for translation. The site translates it; the engine knows only English."""
    return message


class Reason(Exception):
    """Words for a player, kept apart from their values so that they can be translated."""

    def __init__(self, message: str, **values: object) -> None:
        super().__init__(message)
        self.message, self.values = message, values

    def __str__(self) -> str:
        return self.message % self.values


class Unreadable(Reason):
    """Text that is not a card, deck, position or action."""


class Refusal(Reason):
    """A readable action that the rules do not allow."""


def excerpt(text: object) -> str:
    """Enough of somebody's text to find the mistake by."""
    shown = "".join(char if char.isprintable() else "?" for char in str(text)[:25])
    return shown if len(shown) < 25 else shown[:24] + "…"
