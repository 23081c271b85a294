"""Template tags for pages that link to rules or show figures, as the battle page does."""

from django import template
from django.utils.safestring import SafeString

from games.table.fragments import macro
from rules.utils.data_files import army_text

register = template.Library()


@register.simple_tag
def rule_link(rule: str, text: str = "") -> str:
    return macro("parts", "rule_link", rule, text)


@register.simple_tag
def army_figures() -> SafeString:
    """Returns the silhouettes in the armies' folders."""
    return SafeString(army_text("figures.svg"))
