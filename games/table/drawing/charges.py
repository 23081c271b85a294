"""To be written."""

from django.utils.safestring import SafeString

from rules.model.position import Position


def declared_charges(_: Position) -> SafeString:
    return SafeString()
