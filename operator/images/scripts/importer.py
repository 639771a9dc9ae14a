"""Imports a source's databases. The keeper runs it on every instance while there is an order, and the primary's acts.

Its state is the comment on a role, which is transactional and reaches the replicas. Every step can be done again.

  importer.py         works, and writes its report for the keeper
  importer.py leave   as the pod stops: clears the source if the cluster is being deleted
"""
import fcntl
import json
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from typing import NoReturn

import import_checks
import import_deletion
import import_follow
import import_roles
import import_schema
import import_tables
from import_cutover import Attempt
from import_errors import ApplyErrors
from servers import HERE, NAME, WORK, Trouble, in_parallel, leads, ours, read_order, take_order, theirs
from view import NOTES, write
from wire import Row, literal

REPORT = NOTES / "import"
# The pod is stopping, and nothing more may be made at the source.
LEAVING = WORK / "leaving"
CAUGHT_UP_BYTES = 16 << 20
POLL_SECONDS = 3
FIGURES_SECONDS = 15
CHECK_SECONDS = 10
STUCK_SECONDS = 300


def load() -> Row:
    return dict(json.loads(HERE.value("shobj_description(to_regrole('hugepg_import'), 'pg_authid')") or "{}"))


def save(state: Row) -> None:
    """It waits for a synchronous replica, which then has all that came before."""
    HERE.run(f"""set synchronous_commit = on; begin;
                 select 'create role hugepg_import' where to_regrole('hugepg_import') is null \\gexec
                 comment on role hugepg_import is {literal(json.dumps(state))}; commit""")


def plan_of(order: Row) -> list[object]:
    return [order.get("online"), order.get("databases")]


def published(state: Row) -> list[str]:
    return list(state["databases"]) if "plan" in state and state["plan"][0] else []


class Importer:
    def __init__(self, order: Row) -> None:
        self.order = order
        self.state: Row = {}
        self.report: Row = {"phase": "Checking", "progress": "Checking the source.", "trouble": ""}
        self.told = 0.0, "", ""
        self.telling = threading.Lock()
        self.errors = ApplyErrors()
        self.began = (time.monotonic(), 0)

    def tell(self, **facts: object) -> None:
        with self.telling:
            news = any(self.report.get(key) != facts[key] for key in facts.keys() - {"lagBytes", "retainedBytes"})
            self.report |= facts
            # Each report costs a write to the API server, and a reconcile.
            if (news and facts.get("phase") != "Copying") or self.is_due():
                self.told = time.monotonic(), self.report["phase"], self.report["trouble"]
                write(REPORT, json.dumps(self.report).encode())

    def is_due(self) -> bool:
        return (time.monotonic() - self.told[0] > FIGURES_SECONDS
                or self.told[1:] != (self.report["phase"], self.report["trouble"]))

    def watch_source(self) -> None:
        """By itself, as WAL piles up most while a step takes hours."""
        while True:
            time.sleep(FIGURES_SECONDS / 3)
            if names := published(self.state):
                with suppress(Trouble):
                    self.tell(retainedBytes=import_follow.retained(names[0]))

    def step(self) -> float:
        """Returns the seconds until the next."""
        self.state = state = load()
        import_deletion.note(published(state))
        if "outcome" in state:
            self.tell(phase=state["outcome"], progress=state["notes"], trouble="", retainedBytes=None, lagBytes=None)
            return CHECK_SECONDS
        if "compared" in state:
            self.finish()
        elif self.order["goal"] == "Abandon" or (state and state["plan"] != plan_of(self.order)):
            self.abandon()
        elif not state:
            return self.check()
        else:
            return self.carry_on()
        return 0

    def check(self) -> float:
        self.tell(phase="Checking")
        if problems := import_checks.problems(self.order):
            self.tell(trouble=" ".join(problems))
            return CHECK_SECONDS
        names = import_checks.choose_databases(self.order)
        save({"plan": plan_of(self.order), "settings": import_roles.read_settings(theirs(names[0]), names),
              "databases": {name: {"number": number, "step": "schema"} for number, name in enumerate(names)}})
        return 0

    def carry_on(self) -> float:
        databases: dict[str, Row] = self.state["databases"]
        self.tell(atSource=import_follow.leftovers(names) if (names := published(self.state)) else "")
        for name, database in databases.items():
            if database["step"] == "schema":
                return self.begin(name, database)
        if any([self.add_keys(name, database) for name, database in databases.items() if database["step"] == "data"]):
            return 0
        copying = self.follow()
        for name, database in databases.items():
            if database["step"] == "data" and name not in copying:
                return self.complete(name, database)
        if any(database["step"] != "whole" for database in databases.values()):
            self.tell(phase="Copying", progress=self.copied(), trouble=self.errors.words())
            return POLL_SECONDS / 2
        if self.order["goal"] == "CutOver" or not self.order["online"]:
            return self.cut_over()
        behind = (self.report.get("lagBytes") or 0) > CAUGHT_UP_BYTES or self.errors.words()
        self.tell(phase="CatchingUp" if behind else "Following", progress="All is copied.", trouble=self.errors.words())
        return POLL_SECONDS

    def begin(self, name: str, database: Row) -> float:
        """From nothing, also after an attempt that was cut short."""
        self.tell(phase="Copying", progress=f"Copying the schema of database {name}.", trouble="")
        source = theirs(name)
        if self.order["online"]:
            import_follow.unsubscribe(name)
            import_follow.clear_source(name)
        import_roles.copy_roles(source)
        version, listed = source.rows(import_checks.SERVER)[0]["version"], import_tables.tables(source)
        followed = [it for it in listed if self.order["online"] and import_tables.can_follow(source, it, version)]
        schema, keys = import_schema.create(name, followed)
        database |= {"schema": schema, "keys": keys, "follows": bool(followed), "step": "data",
                     "copied": [it["name"] for it in (followed if self.order["online"] else listed)],
                     "bytes": sum(it["bytes"] for it in listed), "grants": source.value(import_roles.DATABASE),
                     "timeline": import_follow.timeline()}
        if followed:
            import_follow.subscribe(name, database["number"], followed, version)
        elif not self.order["online"]:
            self.copy_once(name, listed)
        save(self.state)
        return 0

    def add_keys(self, name: str, database: Row) -> bool:
        """Until a copied table has its key, Postgres refuses its updates and tries them again, so none is lost."""
        due = database["keys"].keys() & import_follow.copied(name) if database["keys"] else set()
        if due:
            in_parallel(lambda table: import_schema.add_key(name, database["keys"].pop(table)), due)
            save(self.state)
            self.errors.runs.pop(name, None)
        return bool(due)

    def copy_once(self, name: str, listed: list[Row]) -> None:
        done = threading.Event()

        def watch() -> None:
            while not done.wait(POLL_SECONDS):
                self.tell(phase="Copying", progress=self.copied())

        threading.Thread(target=watch, daemon=True).start()
        try:
            import_tables.copy(name, listed)
        finally:
            done.set()

    def complete(self, name: str, database: Row) -> float:
        """Changes wait meanwhile, as they would for each index's lock."""
        self.tell(phase="Indexing", progress=f"Building the indexes and constraints of database {name}.", trouble="")
        if database["follows"]:
            import_follow.set_enabled(name, database["number"], False)
        errors = import_schema.complete(name)
        import_schema.require_none(name, [it for it in errors if not import_schema.FOR_THE_CUTOVER.search(it)])
        import_schema.set_aside(name)
        database |= {"step": "whole", "incomplete": bool(errors)}
        import_schema.analyze(name)
        save(self.state)
        return 0

    def follow(self) -> set[str]:
        """Notes the lag, and returns the databases whose tables are still being copied."""
        copying, lags = set(), []
        for name, database in self.state["databases"].items():
            if not database["follows"]:
                continue
            number = database["number"]
            position, own = import_follow.at_source(name, number), import_follow.here(name, number)
            if position is None or own is None:
                self.copy_again(name, "the source has lost its replication slot. If Patroni runs the source, have its"
                                      " ignore_slots spare logical slots")
            if database["step"] == "whole" and not own["enabled"]:
                import_follow.set_enabled(name, number, True)
            self.note_errors(name, database, own)
            copying |= {name} if own["copying"] else set()
            lags.append(max(0, position["written"] - position["confirmed"]))
        self.tell(lagBytes=max(lags, default=None))
        return copying

    def copy_again(self, name: str, cause: str) -> NoReturn:
        self.state["databases"][name]["step"] = "schema"
        save(self.state)
        print(f"hugepg: database {name} is copied again, as {cause}", file=sys.stderr, flush=True)
        raise Trouble(f"Database {name} must be copied again, as {cause}")

    def note_errors(self, name: str, database: Row, own: Row) -> None:
        run = self.errors.note(name, own)
        if run and own["copying"]:
            import_follow.forget_dropped_tables(name, database["number"])
        elif run and run.last - run.first > STUCK_SECONDS and database["timeline"] != import_follow.timeline():
            run.first = run.last
            if import_schema.dump(theirs(name)) == database["schema"]:
                self.copy_again(name, "its changes conflict with what a failover here has left")

    def copied(self) -> str:
        databases = {name: it for name, it in self.state["databases"].items() if "bytes" in it}
        done = sum(ours(name).value(import_tables.SIZE) for name in databases)
        total = max(done, sum(it["bytes"] for it in databases.values()))
        if not self.began[1] or done < self.began[1]:
            self.began = time.monotonic(), done
        rate = (done - self.began[1]) / (time.monotonic() - self.began[0] + 1e-3)
        left = f", with about {max(1, round((total - done) / rate / 60))} min left" if rate else ""
        return f"{done >> 20} of about {total >> 20} MiB are copied{left}."

    def cut_over(self) -> float:
        if self.report["phase"] != "CuttingOver":
            self.tell(phase="CuttingOver", progress="Waiting for the source's last change.", trouble="")
        attempt = Attempt(self.state, lambda words: self.tell(progress=words, trouble=""))
        try:
            attempt.run()
        except Trouble as trouble:
            self.tell(progress="Waiting for the source's last change.",
                      trouble=f"{trouble}. {self.errors.words()}".strip())
            return attempt.pause
        if self.order["goal"] == "CutOver" or not self.order["online"]:
            save(self.state | {"compared": attempt.comparing, "unread": attempt.unread})
        return 0

    def finish(self) -> None:
        """Both sides were the same, so from here on the import needs no source."""
        left = import_follow.leave(published(self.state))
        HERE.run("".join(it["grants"] for it in self.state["databases"].values()))
        import_roles.keep_own_password(self.order)
        unread = [role for role in self.state["unread"] if role not in self.order["declaredLogins"]]
        notes = import_roles.notes(unread, import_roles.apply_settings(self.state["settings"]))
        save({"outcome": "Imported", "notes": f"Imported {', '.join(self.state['databases'])}. Comparing every row"
                                              f" took {self.state['compared']:.1f} s.{left}{notes}"})

    def abandon(self) -> None:
        left = ""
        if self.state:
            self.tell(phase="Abandoning", progress="Removing the copy, and what was made at the source.", trouble="")
            left = import_follow.leave(published(self.state))
            for name in self.state["databases"]:
                import_schema.discard(name)
            if left and self.order["goal"] != "Abandon":
                raise Trouble(left.strip(" ."))
        abandoned = {"outcome": "Abandoned", "notes": "The import was abandoned, and its copy dropped." + left}
        save(abandoned if self.order["goal"] == "Abandon" else {})

    def heed(self) -> None:
        """A step may take hours, so another order, or the end of this instance's lead, ends all its processes."""
        led = leads()
        while True:
            time.sleep(0.1)
            if (order := read_order()) != self.order:
                if plan_of(order) != plan_of(self.order) or order["goal"] == "Abandon" != self.order["goal"]:
                    break
                self.order = take_order()
            if leads() != led or LEAVING.exists():
                break
        REPORT.unlink(missing_ok=True)
        os.killpg(0, signal.SIGKILL)

    def work(self) -> None:
        for duty in self.heed, self.watch_source:
            threading.Thread(target=duty, daemon=True).start()
        while not leads():
            import_deletion.leave_to_successor()
            time.sleep(1)
        HERE.run(f"""select pg_terminate_backend(pid) from pg_stat_activity
                     where application_name = '{NAME}' and pid <> pg_backend_pid() and client_addr is null""")
        while True:
            order = self.order
            try:
                due = self.step() + time.monotonic()
            except Trouble as trouble:
                self.tell(trouble=f"{trouble}. It is tried again.")
                due = POLL_SECONDS + time.monotonic()
            while time.monotonic() < due and order is self.order:
                time.sleep(0.05)


def main() -> None:
    if leaving := "leave" in sys.argv:
        WORK.mkdir(exist_ok=True)
        LEAVING.touch()
    elif not take_order():
        return
    fcntl.flock(os.open(WORK / "lock", os.O_WRONLY | os.O_CREAT), fcntl.LOCK_EX)
    if leaving:
        # It may have led for too short a time to take a step.
        with suppress(Trouble):
            if take_order() and leads():
                import_deletion.note(published(load()))
        import_deletion.as_pod_stops()
    elif not LEAVING.exists():
        Importer(take_order()).work()


main()
