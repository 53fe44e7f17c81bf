"""The real settings, kept away from anyone's real data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["ELOCOACH_DATA"] = tempfile.mkdtemp(prefix="elocoach-tests-")
atexit.register(shutil.rmtree, os.environ["ELOCOACH_DATA"], ignore_errors=True)

from elocoach.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
