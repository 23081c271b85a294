"""The Dwarfs: importing this adds their special rules to the referee."""

from rules.hooks import SpecialRule


class ShortLegs(SpecialRule, slug="short-legs"):
    title, rule = "Short legs", "DWF-5"
    running_bonus = -1
