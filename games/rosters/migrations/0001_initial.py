import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.rosters.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Army",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(default=games.rosters.models.unguessable, unique=True)),
                ("name", models.CharField(max_length=80)),
                ("army_list", models.CharField(choices=games.rosters.models.army_lists, max_length=40)),
                (
                    "points",
                    models.PositiveIntegerField(
                        help_text="The limit to which it was chosen.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100000),
                        ],
                    ),
                ),
                ("description", models.TextField(blank=True, max_length=2000)),
                (
                    "colour",
                    models.CharField(
                        blank=True,
                        help_text="If not its side's.",
                        max_length=7,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A#[0-9a-f]{6}\\Z", "A colour is written like #8fb339."
                            )
                        ],
                    ),
                ),
                ("full_key", models.SlugField(blank=True, editable=False)),
                ("opponent_key", models.SlugField(blank=True, editable=False)),
                ("last_removal", models.TextField(blank=True, editable=False)),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        help_text="With none, it is offered to every player.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="armies",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "armies",
                "ordering": ("points", "slug"),
            },
        ),
        migrations.CreateModel(
            name="RosterUnit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.PositiveSmallIntegerField(default=0, help_text="In the order of the list.")),
                ("slug", models.SlugField()),
                ("entry", models.CharField(help_text="Such as empire/crossbowmen.", max_length=100)),
                ("name", models.CharField(blank=True, help_text="If not the entry's.", max_length=80)),
                (
                    "size",
                    models.PositiveSmallIntegerField(
                        default=1, help_text="Troopers with their command, or teams."
                    ),
                ),
                ("options", models.CharField(blank=True, help_text="With spaces between: shield musician.")),
                ("files", models.PositiveSmallIntegerField(default=0)),
                (
                    "attached_to",
                    models.SlugField(
                        blank=True, db_index=False, help_text="The slug of its regiment or mount."
                    ),
                ),
                (
                    "items",
                    models.TextField(blank=True, help_text="With spaces between: dawnstone rune:fury+fury."),
                ),
                ("champion_items", models.TextField(blank=True)),
                (
                    "packmasters",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Among its size; 0 for the fewest."
                    ),
                ),
                ("mixed", models.JSONField(blank=True, default=list, editable=False)),
                (
                    "luck",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("hitting", "hitting"),
                            ("wounding", "wounding"),
                            ("saves", "saves"),
                            ("tests", "tests"),
                            ("leadership", "leadership"),
                            ("mishaps", "mishaps"),
                            ("contests", "contests"),
                            ("running", "running"),
                        ],
                        max_length=20,
                    ),
                ),
                ("home_made", models.JSONField(blank=True, editable=False, null=True)),
                (
                    "army",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="units", to="rosters.army"
                    ),
                ),
            ],
            options={
                "ordering": ("place", "pk"),
                "constraints": [models.UniqueConstraint(fields=("army", "slug"), name="one_slug_an_army")],
            },
        ),
    ]
