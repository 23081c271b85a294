"""Drops the columns of the log that its patches have replaced."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("battles", "0003_upgrade_battles")]

    operations = [
        migrations.RemoveField("logentry", name)
        for name in ("ground", "position", "question", "open_step", "units")
    ]
