from django.conf import settings
from django.db import models

from games.models import Game

# Best first. Every win has one pile; only Accordion ranks games with more.
RANKING = ("piles", "ms", "moves", "id")


class Result(models.Model):
    """How a game that counts ended: a win, or Accordion played to the end of its stock."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="result")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="results", db_index=False)
    variant = models.CharField(max_length=12)
    day = models.DateField(null=True, blank=True, help_text="The board that it belongs on; none for a new deal.")
    ended_at = models.DateTimeField()
    piles = models.PositiveSmallIntegerField(default=1)
    ms = models.PositiveBigIntegerField()
    moves = models.PositiveIntegerField()
    hinted = models.BooleanField(default=False)
    held = models.BooleanField(default=False, help_text="Too fast for a person: off boards and records.")
    listed = models.BooleanField(default=False, editable=False, help_text="On its day's board.")

    class Meta:
        indexes = [
            models.Index(fields=["variant", "day", *RANKING], condition=models.Q(listed=True), name="board"),
            models.Index(fields=["player", "variant", "day"], name="results_of_player"),
        ]

    def __str__(self) -> str:
        return f"{self.variant} in {self.ms} ms"

    @property
    def won(self) -> bool:
        return self.piles == 1

    @property
    def fair(self) -> bool:
        """Whether it can be a best time or take a place."""
        return not (self.hinted or self.held)
