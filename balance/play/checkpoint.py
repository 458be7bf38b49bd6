"""Saves counts as they grow, so that no run plays the same games again.

The file is ASCII: a line with the format's version, a line with the SHA-256 of the rest, then
a line `KEY CAP DONE JSON` for each count. A key covers the match, the seed and the code, so
nothing stale can be found.
"""

import errno
import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

from balance import disk
from balance.play.counts import GroupCount, JobCount
from balance.play.lock import STATE
from balance.play.players import digest
from balance.terminal import warn

_TITLE = b"balance checkpoint "
_FORMAT = b"1"
_SPARE_BYTES = 4_000_000
"""How much is kept from earlier runs that this one did not use, in case a change is undone."""

Count = JobCount | GroupCount


class Checkpoint:
    """One folder's saved counts. The caller holds the folder's lock."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._path = folder / STATE / "checkpoint"
        self._saved: dict[str, dict[int, tuple[int, bytes]]] = {}
        """By key and then by cap: how many games are done, and their counts."""
        self._used: set[str] = set()
        self._changed = self._warned = False
        self._read()

    def restore(self, count: Count, seed: int, most: int) -> None:
        """Start a count from the furthest saved point that is not beyond `most` games."""
        usable = [entry for entry in self._entries(count, seed).values() if entry[0] <= most]
        if usable:
            done, state = max(usable)
            count.restore(done, json.loads(state))

    def note(self, counts: Iterable[Count], seed: int) -> None:
        """Take these counts as they stand, for the next `write`."""
        for count in counts:
            state = json.dumps(count.state(), separators=(",", ":")).encode()
            self._entries(count, seed)[count.cap] = count.done, state
            self._changed = True

    def write(self, tidy: bool = False) -> None:
        """Replace the file in one step. With `tidy`, drop the oldest of what was not used.

        A failure is only a warning, since the counts are still in memory.
        """
        if not self._changed:
            return
        body = b"".join(self._lines(tidy))
        data = b"".join([_TITLE, _FORMAT, b"\n", _checksum(body), b"\n", body])
        try:
            disk.replace_with(self._path, data, draft=self._path.with_suffix(".partial"))
        except OSError as error:
            self._warn_once(error)
        else:
            self._changed = False

    def _entries(self, count: Count, seed: int) -> dict[int, tuple[int, bytes]]:
        key = digest(seed, count.identity)
        self._used.add(key)
        return self._saved.setdefault(key, {})

    def _lines(self, tidy: bool) -> Iterable[bytes]:
        spare = _SPARE_BYTES
        for key in sorted(self._saved, key=lambda key: key not in self._used):
            for cap, (done, state) in self._saved[key].items():
                spare -= 0 if key in self._used else len(state)
                if spare >= 0 or not tidy:
                    yield b"%s %d %d %s\n" % (key.encode(), cap, done, state)

    def _read(self) -> None:
        try:
            title, checksum, body = self._path.read_bytes().split(b"\n", 2)
            if title.removeprefix(_TITLE).isdigit() and title != _TITLE + _FORMAT:
                warn(f"{self._path} is from another release, so its games will be played again.")
                return
            if title != _TITLE + _FORMAT or checksum != _checksum(body):
                raise ValueError
            for line in body.splitlines():
                key, cap, done, state = line.split(b" ", 3)
                self._saved.setdefault(key.decode(), {})[int(cap)] = int(done), state
        except FileNotFoundError:
            pass
        except (OSError, ValueError):
            self._saved.clear()
            warn(f"The checkpoint {self._path} is damaged, so its games will be played again.")

    def _warn_once(self, error: OSError) -> None:
        if not self._warned:
            reason = "the disk is full" if error.errno == errno.ENOSPC else error.strerror
            warn(
                f"Cannot save progress in {self._folder}: {reason}. The run goes on and keeps "
                "trying; if it is stopped, some games may have to be played again."
            )
        self._warned = True


def _checksum(body: bytes) -> bytes:
    return hashlib.sha256(body).hexdigest().encode()
