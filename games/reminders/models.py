from django.db import models
from django.utils import timezone

from games.accounts.models import Player
from games.battles.models import Battle
from games.battles.models.battles import SIDES


class Subscription(models.Model):
    """A player's wish to be mailed when it is his move."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="subscription")
    since = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Reminders for {self.player}"


class Reminder(models.Model):
    """A mail that is sent, or being sent. Whichever process makes the row sends it."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="+", db_index=False)
    side = models.CharField(max_length=5, choices=SIDES)
    wait = models.PositiveIntegerField(help_text="The version of the opponent's last order, or 0.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=("battle", "side", "wait"), name="one_mail_a_wait"),)

    def __str__(self) -> str:
        return f"Reminder after order {self.wait}"
