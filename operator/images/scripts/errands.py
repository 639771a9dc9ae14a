"""The keeper's part in an import, a standby, and what follows an upgrade. Their scripts are there only while needed."""
import json
import subprocess
import sys
import time
from pathlib import Path

from view import DATA, IMPORT_ORDER, NOTES, SCRIPTS, STANDBY_ORDER, View, read

# It is in the data directory, so that a replica which takes over has it too.
JUST_UPGRADED = DATA / "hugepg-upgraded"
UPDATE_FAILURE = NOTES / "update-failure"
IMPORT_PASSWORD = Path("/tmp/import/password")


class Errand:
    """A script that is started again whenever it has ended and is still wanted."""

    def __init__(self, script: str, pause: int) -> None:
        self.script, self.pause = SCRIPTS / script, pause
        self.process: subprocess.Popen[bytes] | None = None
        self.due = 0.0

    def keep(self, wanted: bool) -> None:
        running = self.process is not None and self.process.poll() is None
        if wanted and not running and time.monotonic() > self.due and self.script.exists():
            self.process = subprocess.Popen([sys.executable, "-B", "-S", self.script], start_new_session=True)
            self.due = time.monotonic() + self.pause


class Errands:
    def __init__(self) -> None:
        self.importer, self.upgraded = Errand("importer.py", 2), Errand("upgraded.py", 60)
        self.follower = Errand("standby.py", 2)
        self.importing: object = None
        self.standby: object = None

    def update(self, view: View) -> None:
        self.importer.keep(ordered := IMPORT_ORDER.exists())
        # The order also goes when the cluster is deleted, and the source is then still to be cleared.
        if not self.importer.script.exists():
            IMPORT_PASSWORD.unlink(missing_ok=True)
        self.importing = json.loads(read(NOTES / "import") or "null") if ordered and not view.standby else None
        self.follower.keep(ordered := STANDBY_ORDER.exists())
        self.standby = json.loads(read(NOTES / "standby") or "null") if ordered else None
        self.upgraded.keep(view.leads and JUST_UPGRADED.exists())
