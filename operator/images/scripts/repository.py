"""Runs pgBackRest for the scripts beside this one, and keeps their notes for the operator to read."""
import json
import os
import re
import signal
import subprocess
from contextlib import suppress

from wire import OPTIONS

FILES = "/etc/hugepg/backup/"
NOTES = "/tmp/backup/"


class Failure(Exception):
    """What pgBackRest said, less the request that it repeats and the bytes that a wrong passphrase makes of a file."""

    def __init__(self, words, code=None):
        super().__init__(re.sub(r"[^\n -~].*", "...", words.split("***")[0]).strip()[:1000])
        self.code = code


def read(path):
    try:
        with open(path, errors="replace") as file:
            return file.read()
    except FileNotFoundError:
        return ""


def note(name, text):
    os.makedirs(NOTES, exist_ok=True)
    draft = f"{NOTES}{name}.{os.getpid()}"
    with open(draft, "w") as file:
        file.write(text)
    os.replace(draft, NOTES + name)


def own_stanza():
    stanza = read(FILES + "stanza")
    if not stanza:
        raise Failure("the repository's settings have not reached this pod yet")
    return "--stanza=" + stanza


def pgbackrest(*arguments, each_second=lambda: None):
    command = ["pgbackrest", "--log-level-console=off", "--log-level-stderr=error", "--no-log-timestamp", *arguments]
    # The workers of a restore would outlive it, and write into the next copy.
    group = 0 if "restore" in arguments else None
    # Not pipes, which the processes of asynchronous archiving would hold open.
    with open(os.memfd_create("out"), "r+", errors="replace") as out, \
            open(os.memfd_create("err"), "r+", errors="replace") as err, \
            subprocess.Popen(command, stdout=out, stderr=err, env={**os.environ, "PGOPTIONS": OPTIONS},
                             process_group=group) as process:
        try:
            while True:
                try:
                    process.wait(timeout=1)
                    break
                except subprocess.TimeoutExpired:
                    each_second()
        finally:
            process.kill()
            if group is not None:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
        out.seek(0)
        err.seek(0)
        output, errors = out.read(), err.read()
    if process.returncode:
        raise Failure(errors or f"it ended with status {process.returncode}", process.returncode)
    return output


def info(*arguments, **options):
    return json.loads(pgbackrest(*arguments, "--output=json", "info", **options), strict=False)


def error_in(stanza):
    """The info command succeeds whatever happens, and has its errors in its answer."""
    return "".join(repository["status"]["message"] for repository in stanza["repo"] if repository["status"]["code"] == 99)


def stanzas(*arguments, **options):
    found = info(*arguments, **options)
    for error in filter(None, map(error_in, found)):
        raise Failure(error)
    return found


def newest_wal(stanza):
    return max((archive["max"] or "" for archive in stanza["archive"]), default="")


def listing(stanza, folder, *arguments, **options):
    """A folder of the stanza's archive. The WAL is in folders named after the first 16 digits of its files."""
    path = f"archive/{stanza['name']}/{stanza['archive'][-1]['id']}/{folder}".rstrip("/")
    return json.loads(pgbackrest(*arguments, "--output=json", "repo-ls", path, **options))


def wal_files(stanza, folder, **options):
    return [file[:24] for file in listing(stanza, folder, **options) if file[24:25] == "-"]
