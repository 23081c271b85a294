from django.db import models
from django.utils import timezone

from games.battles.models import Battle
from games.battles.models.battles import SIDES


class Proposal(models.Model):
    """A battle's latest. It is open only while the battle is at its version, so an order need not close it."""

    battle = models.OneToOneField(Battle, models.CASCADE, related_name="proposal")
    side = models.CharField(max_length=5, choices=SIDES)
    version = models.PositiveIntegerField()
    motion = models.TextField(help_text="What would be done, as JSON.")
    made = models.DateTimeField(default=timezone.now)
    declined = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Proposal at order {self.version}"
