import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models import Game


class Challenge(models.Model):
    """A finished new deal, for friends to try. Its id is the link."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    game = models.OneToOneField(Game, models.CASCADE, related_name="challenge")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"challenge {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.pk])


class Attempt(models.Model):
    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="attempts")
    game = models.OneToOneField(Game, models.CASCADE, related_name="attempt")

    def __str__(self) -> str:
        return f"attempt at {self.challenge_id}"
