"""The template filter that lists the answers to a question about an imported line."""

from collections.abc import Mapping
from html import escape

from django import template
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def as_options(labels: Mapping[str, str], chosen: str) -> SafeString:
    """Returns the options of a `<select>`. A long list has thousands, too many for a loop in the template."""
    return SafeString(
        "".join(
            f'<option value="{escape(value)}"{" selected" * (value == chosen)}>{escape(label)}</option>'
            for value, label in labels.items()
        )
    )
