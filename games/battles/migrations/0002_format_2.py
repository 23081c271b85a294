"""Adds the columns and tables of format 2."""

from functools import partial
from typing import Any

from django.db import migrations, models
from django.utils import timezone

from games.battles.models.challenges import new_expiry
from games.battles.models.fields import CompressedTextField

_id_field = partial(
    models.BigAutoField, auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
)
_format_field = partial(
    models.PositiveSmallIntegerField, default=1, editable=False, help_text="Of its JSON, and of its units'."
)
_ANNULMENTS = [("taken-back", "Taken back"), ("called-off", "Called off")]

_NEW_FIELDS: dict[str, dict[str, models.Field[Any, Any]]] = {
    "battle": {
        "annulment": models.CharField(
            blank=True, choices=_ANNULMENTS, help_text="Why its result does not count.", max_length=10
        ),
        "format": _format_field(),
        "north_bytes": models.PositiveBigIntegerField(default=0),
        "north_orders": models.PositiveIntegerField(default=0),
        "north_recalls": models.PositiveSmallIntegerField(default=0),
        "revision": models.PositiveIntegerField(
            default=0, help_text="Rises when versions that may have been cached are altered."
        ),
        "south_bytes": models.PositiveBigIntegerField(default=0, help_text="In the log."),
        "south_orders": models.PositiveIntegerField(default=0),
        "south_recalls": models.PositiveSmallIntegerField(
            default=0,
            help_text="Undos that took the move back from the opponent, since he last gave an order.",
        ),
        "warned": models.DateTimeField(
            blank=True, help_text="When a slow player was last warned.", null=True
        ),
    },
    "challenge": {
        "expires": models.DateTimeField(default=new_expiry, help_text="Unless it is accepted first.")
    },
    "logentry": {
        "draws": models.TextField(
            default="[]", help_text="Each card or spell, and the deck that it came from."
        ),
        "format": _format_field(),
        "deadline": models.DurationField(blank=True, help_text="The time allowed for each move.", null=True),
    },
}


class Migration(migrations.Migration):
    dependencies = [("battles", "0001_initial")]

    operations = [
        *(
            migrations.AddField(model, name, field)
            for model, fields in _NEW_FIELDS.items()
            for name, field in fields.items()
        ),
        *(
            migrations.AddField("logentry", name, CompressedTextField(default="", help_text=text), False)
            for name, text in (("changes", "A patch from the version before."), ("compressed_events", ""))
        ),
        migrations.CreateModel(
            "PastSeed",
            [
                ("id", _id_field()),
                ("seed", models.CharField(editable=False, max_length=64)),
                ("last_version", models.PositiveIntegerField()),
                ("battle", models.ForeignKey("battles.battle", models.CASCADE, related_name="past_seeds")),
            ],
        ),
        migrations.CreateModel(
            "Heartbeat", [("id", _id_field()), ("last_beat", models.DateTimeField(default=timezone.now))]
        ),
    ]
