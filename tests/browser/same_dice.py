"""`manage.py`, but every battle has the same seed, so that a failure in a long one can be played again."""

import os

import django
from django.apps import apps

from config.cli import main

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    apps.get_model("battles", "Battle")._meta.get_field("seed").get_default = b"misfire".hex
    main()
