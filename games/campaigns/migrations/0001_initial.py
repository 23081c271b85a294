import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.battles.models.battles
import games.rosters.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("battles", "0001_initial"),
        ("rosters", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.SlugField(
                        default=games.battles.models.battles.new_key, editable=False, unique=True
                    ),
                ),
                (
                    "invitation",
                    models.SlugField(
                        default=games.battles.models.battles.new_key, editable=False, unique=True
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("organiser_seen", models.DateTimeField(default=django.utils.timezone.now)),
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
                        verbose_name="who may follow",
                    ),
                ),
                ("started", models.DateTimeField(default=django.utils.timezone.now)),
                ("last_deed", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "kind",
                    models.CharField(
                        choices=[("territories", "A war for territory"), ("linked", "Four linked battles")],
                        default="territories",
                        max_length=12,
                    ),
                ),
                ("points", models.PositiveIntegerField(default=1500)),
                ("target", models.PositiveSmallIntegerField(default=8)),
                ("final_on", models.DateField(blank=True, null=True)),
                ("free_machines", models.BooleanField(default=True)),
                ("version", models.PositiveIntegerField(default=0)),
                ("dice_thrown", models.PositiveIntegerField(default=0)),
                (
                    "seed",
                    models.CharField(
                        default=games.battles.models.battles.new_seed, editable=False, max_length=64
                    ),
                ),
                ("over", models.BooleanField(default=False)),
                (
                    "remainder",
                    models.TextField(
                        default="{}", editable=False, help_text="What has no row or column of its own."
                    ),
                ),
                (
                    "organiser",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Clash",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("name", models.CharField(max_length=80)),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("challenged", "Challenged"),
                            ("staking", "Staking"),
                            ("mustering", "Mustering"),
                            ("fighting", "Fighting"),
                            ("spoils", "Spoils"),
                            ("done", "Done"),
                        ],
                        max_length=12,
                    ),
                ),
                ("south", models.PositiveSmallIntegerField()),
                ("north", models.PositiveSmallIntegerField()),
                ("scenario", models.CharField(max_length=30)),
                ("attacker", models.PositiveSmallIntegerField(null=True)),
                ("table", models.CharField(max_length=50)),
                ("final", models.BooleanField()),
                ("stakes", models.JSONField(editable=False)),
                ("mustered", models.JSONField()),
                ("winner", models.PositiveSmallIntegerField(null=True)),
                ("prize", models.PositiveIntegerField(null=True)),
                (
                    "battle",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="battles.battle",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="clashes",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "clashes",
                "ordering": ("number",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Muster",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("realm", models.PositiveSmallIntegerField()),
                ("host", models.TextField(editable=False)),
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
                    "clash",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="musters",
                        to="campaigns.clash",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Proposal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("realm", models.PositiveSmallIntegerField()),
                (
                    "result",
                    models.TextField(
                        blank=True, help_text="With none, the result that stands is to be taken back."
                    ),
                ),
                (
                    "clash",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.clash"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Realm",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("name", models.CharField(max_length=40)),
                ("army", models.CharField(choices=games.rosters.models.army_lists, max_length=40)),
                ("won", models.PositiveSmallIntegerField(default=0)),
                ("drawn", models.PositiveSmallIntegerField(default=0)),
                ("lost", models.PositiveSmallIntegerField(default=0)),
                ("resigned", models.BooleanField(default=False)),
                (
                    "duty",
                    models.CharField(
                        choices=[
                            ("none", ""),
                            ("invite", "To find a rival"),
                            ("challenge", "Free to challenge"),
                            ("answer", "To answer a challenge"),
                            ("stake", "To name a stake"),
                            ("muster", "To muster an army"),
                            ("confirm", "To confirm a result"),
                            ("fight", "In battle"),
                            ("spoils", "To share the spoils"),
                            ("wait", "Waiting"),
                        ],
                        default="none",
                        max_length=10,
                    ),
                ),
                ("duty_since", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "clock",
                    models.DateTimeField(
                        default=django.utils.timezone.now,
                        help_text="When its wait began, moved on by the time for which a report stood.",
                    ),
                ),
                (
                    "duty_version",
                    models.PositiveIntegerField(default=0, help_text="The campaign's, at that moment."),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="realms",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="realms",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ("number",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Renowned",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("holder", models.PositiveSmallIntegerField(help_text="A realm's number.")),
                ("entry", models.CharField(max_length=100)),
                ("name", models.CharField(max_length=60)),
                ("named", models.BooleanField()),
                ("is_character", models.BooleanField()),
                ("is_champion", models.BooleanField()),
                ("honours", models.PositiveIntegerField()),
                ("most_models", models.PositiveIntegerField()),
                ("deeds", models.JSONField()),
                ("fate", models.TextField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="renowned",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "elite regiments and veterans",
                "ordering": ("number",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("clash", models.PositiveIntegerField(help_text="Its number.")),
                ("taken_back", models.BooleanField(default=False)),
                (
                    "battle",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="battles.battle",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="campaigns.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Passage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("written", models.DateTimeField(default=django.utils.timezone.now)),
                ("happenings", models.TextField(default="[]")),
                ("words", models.TextField(blank=True, max_length=4000)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chronicle",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.realm",
                    ),
                ),
                (
                    "result",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.result",
                    ),
                ),
            ],
            options={
                "ordering": ("-pk",),
            },
        ),
        migrations.CreateModel(
            name="Territory",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("holder", models.PositiveSmallIntegerField(help_text="A realm's number.", null=True)),
                ("founder", models.PositiveSmallIntegerField()),
                (
                    "land",
                    models.CharField(
                        choices=[
                            ("wizards-tower", "Wizard's Tower"),
                            ("sacred-grove", "Sacred Grove"),
                            ("shrine", "Shrine"),
                            ("temple", "Temple"),
                            ("village", "Village"),
                            ("town", "Town"),
                            ("trade-route", "Trade Route"),
                            ("silver-mine", "Silver Mine"),
                            ("gold-mine", "Gold Mine"),
                            ("treasure-hoard", "Treasure Hoard"),
                            ("road", "Road"),
                            ("bridge", "Bridge"),
                            ("pass", "Pass"),
                            ("mountains", "Mountains"),
                            ("forest", "Forest"),
                            ("ruins", "Ruins"),
                            ("spy", "Spy"),
                        ],
                        max_length=20,
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("benefit", models.JSONField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="territories",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "territories",
                "ordering": ("number",),
                "abstract": False,
            },
        ),
        migrations.AddIndex(
            model_name="campaign",
            index=models.Index(fields=["visibility", "-last_deed"], name="campaigns_to_follow"),
        ),
        migrations.AddConstraint(
            model_name="clash",
            constraint=models.UniqueConstraint(fields=("campaign", "number"), name="one_clash_a_number"),
        ),
        migrations.AddConstraint(
            model_name="muster",
            constraint=models.UniqueConstraint(fields=("clash", "realm"), name="one_muster_a_realm"),
        ),
        migrations.AddConstraint(
            model_name="realm",
            constraint=models.UniqueConstraint(fields=("campaign", "number"), name="one_realm_a_number"),
        ),
        migrations.AddConstraint(
            model_name="realm",
            constraint=models.UniqueConstraint(fields=("campaign", "player"), name="one_realm_a_player"),
        ),
        migrations.AddConstraint(
            model_name="renowned",
            constraint=models.UniqueConstraint(fields=("campaign", "number"), name="one_renowned_a_number"),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(
                condition=models.Q(("taken_back", False)),
                fields=("campaign", "clash"),
                name="one_result_a_clash",
            ),
        ),
        migrations.AddConstraint(
            model_name="territory",
            constraint=models.UniqueConstraint(fields=("campaign", "number"), name="one_territory_a_number"),
        ),
    ]
