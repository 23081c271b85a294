"""The army lists. Each army is a folder: its catalogue as data, and a module for its own special rules."""
