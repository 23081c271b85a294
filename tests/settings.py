"""The real settings, whatever the shell has set, with their data in a folder that is thrown away."""

import os
from tempfile import TemporaryDirectory

_data = TemporaryDirectory(prefix="misfire-tests-")
for _name in list(os.environ):
    if _name.startswith("MISFIRE_") or _name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "EMAIL_FROM"):
        del os.environ[_name]
os.environ["MISFIRE_DATA"] = _data.name

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES  # noqa: E402

# A file, and the one that the settings name, so that a server started by a test shares it.
DATABASES["default"]["TEST"] = {"NAME": DATABASES["default"]["NAME"]}
