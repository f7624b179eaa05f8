from django.db import models


class DayCount(models.Model):
    """A player counts on a day if they were dealt a game on it, and made a move in that game."""

    day = models.DateField(primary_key=True)
    counted_at = models.DateTimeField()
    players = models.PositiveIntegerField()
    sign_ups = models.PositiveIntegerField()
    new = models.PositiveIntegerField(help_text="Players whose first game was that day's. The next four are of these.")
    back_next_day = models.PositiveIntegerField()
    back_next_week = models.PositiveIntegerField(help_text="On any of the days 7 to 13 after.")
    first_finished = models.PositiveIntegerField(help_text="Won, or ended by its player.")
    first_won = models.PositiveIntegerField()
    deals = models.JSONField(help_text="For each variant: its grade, how many played it, and how many won.")

    def __str__(self) -> str:
        return f"counts of {self.day}"

    @property
    def returning(self) -> int:
        return self.players - self.new


class DeletedCount(models.Model):
    """What accounts that have been deleted add to a day's counts. It says nothing of who they were."""

    day = models.DateField(primary_key=True)
    figures = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"deleted accounts' counts of {self.day}"
