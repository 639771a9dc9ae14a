"""Prints how far long work has got. The operator copies the last such line of the log into the status."""
import os
import time
from collections.abc import Callable
from contextlib import suppress

EVERY_SECONDS = 5


def say(words: str) -> None:
    print("progress:", words, flush=True)


def used_bytes(folder: str) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(FileNotFoundError):
                total += os.lstat(f"{parent}/{name}").st_blocks * 512
    return total


class Progress:
    def __init__(self, phase: str, total: int, speak: Callable[[str], None] = say) -> None:
        self.phase, self.total, self.speak = phase, total, speak
        self.began = self.told = time.monotonic()
        speak(phase)

    def tell(self, measure: Callable[[], int]) -> None:
        if time.monotonic() - self.told >= EVERY_SECONDS:
            done = min(self.total, max(1, measure()))
            self.told = time.monotonic()
            minutes = round((self.told - self.began) * (self.total - done) / done / 60)
            self.speak(f"{self.phase}, {done >> 20} of {self.total >> 20} MiB, about {max(1, minutes)} min left")
