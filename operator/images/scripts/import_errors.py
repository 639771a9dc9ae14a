"""Tells a subscription that keeps failing from one that has had an error."""
import time
from dataclasses import dataclass

from wire import Row

FAILING_SECONDS = 20


@dataclass
class Errors:
    """Those of a subscription: how many, when their present run began and last grew, and where it stands."""

    count: int
    first: float = 0
    last: float = -float("inf")
    applied: str | None = None


class ApplyErrors:
    def __init__(self) -> None:
        self.runs: dict[str, Errors] = {}

    def note(self, name: str, own: Row) -> Errors | None:
        """Returns the database's present run, if that has just grown."""
        now = time.monotonic()
        errors = self.runs.setdefault(name, Errors(own["errors"]))
        stands = own["copying"] or own["applied"] == errors.applied
        if own["errors"] <= errors.count:
            if not stands:
                self.runs[name] = Errors(errors.count)
            return None
        first = errors.first if now - errors.last < FAILING_SECONDS and stands else now
        self.runs[name] = Errors(own["errors"], first, now, own["applied"])
        return self.runs[name]

    def words(self) -> str:
        """One error is as likely a dropped connection."""
        names = [name for name, errors in self.runs.items()
                 if errors.first < errors.last > time.monotonic() - FAILING_SECONDS]
        return "".join(f"The changes of database {name} cannot be applied, and the primary's log says why. If its"
                       " schema has changed at the source, make the same change here. " for name in names).strip()
