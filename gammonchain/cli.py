"""The `gammonchain` command, which `manage.py` also runs."""

import os
import sys
from io import TextIOWrapper

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class
from django.db import DatabaseError

# These read only the files they are given, so they start without settings, a data folder or a database.
OFFLINE_COMMANDS = {"analyse", "audit", "evaluate", "rate", "replay", "verify"}


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        # A terminal may lack the letters of a player's name.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if sys.argv[1:] and sys.argv[1] in OFFLINE_COMMANDS:
            load_command_class("gammonchain", sys.argv[1]).run_from_argv(sys.argv)
        else:
            os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gammonchain.settings")
            execute_from_command_line(sys.argv)
    except DatabaseError as error:
        sys.exit(f"The database can't be used: {error}")
    except (ImproperlyConfigured, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
