from django.db import models
from django.urls import reverse

from rules.armies import roster
from rules.armies.catalogue import catalogues
from rules.armies.ready_made import ready_made


def army_lists() -> dict[str, str]:
    return {slug: catalogue.name for slug, catalogue in catalogues().items()}


class Army(models.Model):
    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=80)
    army_list = models.CharField(max_length=40, choices=army_lists)
    points = models.PositiveIntegerField(help_text="The limit to which it was chosen.")
    description = models.TextField(blank=True)

    class Meta:
        ordering = ("points", "slug")
        verbose_name_plural = "armies"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("rosters:army", args=[self.slug])

    @property
    def is_ready_made(self) -> bool:
        return self.slug in ready_made()

    def likely_foe(self) -> "Army":
        """The one to suggest to an opponent: of the same size, and from another list if there is one."""
        return Army.objects.filter(points=self.points).exclude(army_list=self.army_list).last() or self

    def as_roster(self) -> roster.Roster:
        units = tuple(unit.as_line() for unit in self.units.all())
        return roster.Roster(self.name, self.army_list, self.points, units, self.description)


class RosterUnit(models.Model):
    army = models.ForeignKey(Army, models.CASCADE, related_name="units")
    slug = models.SlugField()
    entry = models.CharField(max_length=100, help_text="Such as empire/crossbowmen.")
    name = models.CharField(max_length=80, blank=True, help_text="If not the entry's.")
    size = models.PositiveSmallIntegerField(default=1, help_text="Troopers with their command, or teams.")
    options = models.CharField(max_length=400, blank=True, help_text="With spaces between: shield musician.")
    files = models.PositiveSmallIntegerField(default=0)
    attached_to = models.SlugField(blank=True, db_index=False, help_text="The slug of its regiment or mount.")
    items = models.CharField(
        max_length=400, blank=True, help_text="With spaces between: dawnstone rune:fury+fury."
    )
    champion_items = models.CharField(max_length=100, blank=True)
    packmasters = models.PositiveSmallIntegerField(default=0, help_text="Among its size; 0 for the fewest.")

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=("army", "slug"), name="one_slug_an_army"),)

    def __str__(self) -> str:
        return self.name or self.entry

    @classmethod
    def from_line(cls, army: Army, line: roster.RosterUnit) -> "RosterUnit":
        return cls(
            army=army,
            slug=line.id,
            entry=line.entry,
            name=line.name,
            size=line.models,
            options=" ".join(line.options),
            files=line.files,
            attached_to=line.attached_to or "",
            items=" ".join(line.items),
            champion_items=" ".join(line.champion_items),
            packmasters=line.packmasters,
        )

    def as_line(self) -> roster.RosterUnit:
        return roster.RosterUnit(
            self.slug,
            self.entry,
            self.name,
            self.size,
            tuple(self.options.split()),
            self.files,
            self.attached_to or None,
            tuple(self.items.split()),
            tuple(self.champion_items.split()),
            self.packmasters,
        )
