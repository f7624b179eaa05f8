import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engine.variants import LONGEST_NAME
from games.models import Game, grade_field


class Race(models.Model):
    """Its id is the link. Of those in its lobby, whoever has been in it longest is the host, and starts it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    variant = models.CharField(max_length=LONGEST_NAME)
    grade = grade_field()
    created_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField(null=True, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True, help_text="When it stopped waiting for unfinished games.")
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"race {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("race", args=[self.pk])

    def newest(self) -> "Race":
        """The last of this race's rematches, or itself."""
        race = self
        while race.rematch:
            race = race.rematch
        return race


class Racer(models.Model):
    race = models.ForeignKey(Race, models.CASCADE, related_name="racers", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="racings")
    game = models.OneToOneField(Game, models.CASCADE, null=True, blank=True, related_name="racer")
    seen_at = models.DateTimeField(default=timezone.now, help_text="When they last had the lobby open.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["race", "player"], name="once_in_a_race")]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.race_id}"
