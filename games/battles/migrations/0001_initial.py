import datetime

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.battles.models.battles
import games.battles.models.challenges


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("rosters", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Battle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("heard_south", models.PositiveIntegerField(default=0)),
                ("heard_north", models.PositiveIntegerField(default=0)),
                ("heard_public", models.PositiveIntegerField(default=0)),
                ("turn", models.PositiveSmallIntegerField(default=0)),
                ("active", models.CharField(choices=[("south", "South"), ("north", "North")], max_length=5)),
                (
                    "phase",
                    models.CharField(
                        choices=[
                            ("deployment", "Deployment"),
                            ("start", "Start"),
                            ("movement", "Movement"),
                            ("shooting", "Shooting"),
                            ("combat", "Combat"),
                            ("magic", "Magic"),
                            ("over", "Over"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "south_points",
                    models.FloatField(default=0, help_text="Victory points, were it to end now."),
                ),
                ("north_points", models.FloatField(default=0)),
                (
                    "waiting_since",
                    models.DateTimeField(
                        default=django.utils.timezone.now,
                        help_text="When the awaited player's clock started.",
                    ),
                ),
                (
                    "undo_side",
                    models.CharField(
                        blank=True,
                        choices=[("south", "South"), ("north", "North")],
                        help_text="Who may undo, if anyone.",
                        max_length=5,
                    ),
                ),
                ("ground", models.TextField(editable=False)),
                ("position", models.TextField(editable=False, help_text="All but the ground and the units.")),
                ("question", models.TextField(editable=False)),
                ("open_step", models.TextField(editable=False)),
                (
                    "key",
                    models.SlugField(
                        default=games.battles.models.battles.new_key, editable=False, unique=True
                    ),
                ),
                (
                    "visibility",
                    models.CharField(
                        choices=[
                            ("public", "Anyone"),
                            ("link", "Anyone with its link"),
                            ("private", "Only the players"),
                        ],
                        max_length=10,
                        verbose_name="who may watch",
                    ),
                ),
                ("started", models.DateTimeField(default=django.utils.timezone.now)),
                ("last_order", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "deadline",
                    models.DurationField(blank=True, help_text="The time allowed for each move.", null=True),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("dice_thrown", models.PositiveIntegerField(default=0)),
                (
                    "seed",
                    models.CharField(
                        default=games.battles.models.battles.new_seed, editable=False, max_length=64
                    ),
                ),
                ("south_army", models.CharField()),
                ("north_army", models.CharField()),
                ("table_name", models.CharField(verbose_name="table")),
                ("scenario", models.CharField(default="pitched-battle", max_length=20)),
                (
                    "awaiting",
                    models.CharField(
                        blank=True,
                        choices=[("south", "South"), ("north", "North")],
                        help_text="Nobody, once it is over.",
                        max_length=5,
                    ),
                ),
                (
                    "winner",
                    models.CharField(
                        blank=True, choices=[("south", "South"), ("north", "North")], max_length=5
                    ),
                ),
                ("verdict", models.TextField(blank=True)),
                (
                    "standing_orders",
                    models.TextField(default="{}", editable=False, help_text="Each side's own secret."),
                ),
                (
                    "north",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "south",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="BattleUnit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.CharField()),
                ("place", models.PositiveSmallIntegerField(help_text="Its place among the battle's units.")),
                ("side", models.CharField(choices=[("south", "South"), ("north", "North")], max_length=5)),
                ("name", models.CharField()),
                ("entry", models.CharField()),
                ("strength", models.PositiveSmallIntegerField()),
                ("data", models.TextField(help_text="All but its machine parts and crew.")),
                (
                    "battle",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="units",
                        to="battles.battle",
                    ),
                ),
            ],
            options={
                "ordering": ("battle_id", "place"),
            },
        ),
        migrations.CreateModel(
            name="Challenge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("roster_copy", models.TextField(editable=False)),
                (
                    "key",
                    models.SlugField(
                        default=games.battles.models.battles.new_key, editable=False, unique=True
                    ),
                ),
                (
                    "scenario",
                    models.CharField(
                        choices=games.battles.models.challenges.scenario_names,
                        default="pitched-battle",
                        max_length=20,
                    ),
                ),
                (
                    "attacker",
                    models.CharField(
                        blank=True,
                        choices=[("south", "The challenger"), ("north", "The opponent")],
                        help_text="Where there are roles. With none, a roll-off decides.",
                        max_length=5,
                    ),
                ),
                (
                    "points",
                    models.PositiveIntegerField(default=1000, help_text="The size of the larger army."),
                ),
                ("limits", models.JSONField(blank=True, default=list)),
                (
                    "table",
                    models.SlugField(
                        choices=games.battles.models.challenges.table_names,
                        db_index=False,
                        default=games.battles.models.challenges.first_table,
                    ),
                ),
                (
                    "terrain_by",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "Both in turn"),
                            ("south", "The challenger"),
                            ("north", "The opponent"),
                        ],
                        max_length=5,
                        verbose_name="generated terrain is laid by",
                    ),
                ),
                (
                    "turns",
                    models.PositiveSmallIntegerField(
                        choices=[(0, "Roll for it"), (4, "4 turns"), (5, "5 turns"), (6, "6 turns")],
                        default=0,
                        verbose_name="length",
                    ),
                ),
                (
                    "scoring",
                    models.CharField(
                        choices=[("battle-book", "Battle Book"), ("vp100", "Tournament (VP100)")],
                        default="battle-book",
                        max_length=12,
                        verbose_name="victory points",
                    ),
                ),
                ("measuring", models.BooleanField(choices=[(True, "Free"), (False, "By eye")], default=True)),
                (
                    "deadline",
                    models.DurationField(
                        blank=True,
                        choices=[
                            (None, "None"),
                            (datetime.timedelta(seconds=3600), "1 hour"),
                            (datetime.timedelta(days=1), "1 day"),
                            (datetime.timedelta(days=3), "3 days"),
                            (datetime.timedelta(days=7), "7 days"),
                        ],
                        null=True,
                        verbose_name="deadline for each move",
                    ),
                ),
                (
                    "visibility",
                    models.CharField(
                        choices=[
                            ("public", "Anyone"),
                            ("link", "Anyone with its link"),
                            ("private", "Only the players"),
                        ],
                        default="public",
                        max_length=10,
                        verbose_name="who may watch",
                    ),
                ),
                (
                    "listed",
                    models.BooleanField(default=False, help_text="Shown in the lobby, for anyone to accept."),
                ),
                ("issued", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "army",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rosters.army"
                    ),
                ),
                (
                    "battle",
                    models.OneToOneField(
                        blank=True,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="battles.battle",
                    ),
                ),
                (
                    "challenger",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="challenges",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Contingent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("side", models.CharField(choices=[("south", "South"), ("north", "North")], max_length=5)),
                ("colour", models.CharField(blank=True, max_length=7)),
                (
                    "army",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rosters.army",
                    ),
                ),
                (
                    "battle",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="contingents",
                        to="battles.battle",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("heard_south", models.PositiveIntegerField(default=0)),
                ("heard_north", models.PositiveIntegerField(default=0)),
                ("heard_public", models.PositiveIntegerField(default=0)),
                ("turn", models.PositiveSmallIntegerField(default=0)),
                ("active", models.CharField(choices=[("south", "South"), ("north", "North")], max_length=5)),
                (
                    "phase",
                    models.CharField(
                        choices=[
                            ("deployment", "Deployment"),
                            ("start", "Start"),
                            ("movement", "Movement"),
                            ("shooting", "Shooting"),
                            ("combat", "Combat"),
                            ("magic", "Magic"),
                            ("over", "Over"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "south_points",
                    models.FloatField(default=0, help_text="Victory points, were it to end now."),
                ),
                ("north_points", models.FloatField(default=0)),
                (
                    "waiting_since",
                    models.DateTimeField(
                        default=django.utils.timezone.now,
                        help_text="When the awaited player's clock started.",
                    ),
                ),
                (
                    "undo_side",
                    models.CharField(
                        blank=True,
                        choices=[("south", "South"), ("north", "North")],
                        help_text="Who may undo, if anyone.",
                        max_length=5,
                    ),
                ),
                ("ground", models.TextField(editable=False)),
                ("position", models.TextField(editable=False, help_text="All but the ground and the units.")),
                ("question", models.TextField(editable=False)),
                ("open_step", models.TextField(editable=False)),
                ("version", models.PositiveIntegerField()),
                ("given", models.DateTimeField()),
                (
                    "side",
                    models.CharField(
                        blank=True, choices=[("south", "South"), ("north", "North")], max_length=5
                    ),
                ),
                ("order", models.TextField(blank=True)),
                ("deputed", models.TextField(help_text="The answers that standing orders then gave.")),
                ("events", models.TextField()),
                (
                    "throws",
                    models.TextField(help_text="Each die's number of faces, and the one that came up."),
                ),
                ("units", models.TextField()),
                (
                    "restores",
                    models.PositiveIntegerField(
                        help_text="The version that an undo or rewind went back to.", null=True
                    ),
                ),
                (
                    "battle",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="battles.battle",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "log entries",
            },
        ),
        migrations.CreateModel(
            name="MachinePart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.CharField()),
                ("name", models.CharField()),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("machine", "Machine"),
                            ("crew", "Crew"),
                            ("body", "Body"),
                            ("creature", "Creature"),
                            ("fitting", "Fitting"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "place",
                    models.PositiveSmallIntegerField(
                        help_text="Its place among that unit's models, or its fallen."
                    ),
                ),
                ("wounds", models.PositiveSmallIntegerField(verbose_name="wounds suffered")),
                (
                    "state",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "In play"),
                            ("slain", "Slain"),
                            ("run down", "Run down"),
                            ("fled", "Fled"),
                            ("wrecked", "Wrecked"),
                        ],
                        max_length=10,
                    ),
                ),
                ("data", models.TextField(help_text="Its profile, equipment and where it stands.")),
                (
                    "battle",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="machine_parts",
                        to="battles.battle",
                    ),
                ),
                (
                    "serves",
                    models.ForeignKey(
                        help_text="The machine or team that he is with now; for the fallen, their own.",
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="machine_parts",
                        to="battles.battleunit",
                    ),
                ),
            ],
            options={
                "verbose_name": "machine part or crewman",
                "verbose_name_plural": "machine parts and crew",
            },
        ),
        migrations.CreateModel(
            name="Reply",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("roster_copy", models.TextField(editable=False)),
                ("declined", models.BooleanField(default=False)),
                (
                    "army",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rosters.army"
                    ),
                ),
                (
                    "challenge",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="replies",
                        to="battles.challenge",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "replies",
            },
        ),
        migrations.CreateModel(
            name="Service",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "line",
                    models.CharField(
                        blank=True, help_text="Its id in the roster; none for the army.", max_length=100
                    ),
                ),
                (
                    "outcome",
                    models.CharField(
                        choices=[("win", "Win"), ("draw", "Draw"), ("loss", "Loss")], max_length=4
                    ),
                ),
                ("kills", models.PositiveIntegerField()),
                ("misfires", models.PositiveIntegerField()),
                ("crews_lost", models.PositiveIntegerField()),
                (
                    "contingent",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="battles.contingent"
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="battle",
            index=models.Index(
                condition=models.Q(("awaiting", ""), _negated=True),
                fields=["visibility", "-last_order"],
                name="live_battles",
            ),
        ),
        migrations.AddIndex(
            model_name="battle",
            index=models.Index(
                condition=models.Q(("awaiting", "")),
                fields=["visibility", "-last_order"],
                name="finished_battles",
            ),
        ),
        migrations.AddConstraint(
            model_name="battleunit",
            constraint=models.UniqueConstraint(fields=("battle", "slug"), name="one_row_a_unit"),
        ),
        migrations.AddIndex(
            model_name="challenge",
            index=models.Index(
                condition=models.Q(("battle", None), ("listed", True)),
                fields=["-issued"],
                name="open_challenges",
            ),
        ),
        migrations.AddConstraint(
            model_name="contingent",
            constraint=models.UniqueConstraint(fields=("battle", "side"), name="one_contingent_a_side"),
        ),
        migrations.AddConstraint(
            model_name="logentry",
            constraint=models.UniqueConstraint(fields=("battle", "version"), name="one_entry_a_version"),
        ),
        migrations.AddConstraint(
            model_name="machinepart",
            constraint=models.UniqueConstraint(fields=("battle", "slug"), name="one_row_a_part"),
        ),
        migrations.AddConstraint(
            model_name="reply",
            constraint=models.UniqueConstraint(fields=("challenge", "player"), name="one_reply_a_player"),
        ),
    ]
