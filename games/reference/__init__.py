"""The rules reference, to which the battle log links."""
