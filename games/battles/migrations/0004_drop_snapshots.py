"""Drops the columns of the log that its compressed patches and events have replaced."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("battles", "0003_upgrade_battles")]

    operations = [
        *(
            migrations.RemoveField("logentry", name)
            for name in ("ground", "position", "question", "open_step", "units", "events")
        ),
        migrations.RenameField("logentry", "compressed_events", "events"),
    ]
