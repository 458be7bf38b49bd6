"""One open study: its saved version, the edits to it, and the versions that are pinned."""

import threading
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from balance.errors import BalanceError
from balance.inputs.study.reader import read_study, study_from_mapping
from balance.model import Study
from balance.play.players import setup_speller
from balance.workbench import drafts
from balance.workbench.drafts import Draft, Pin
from balance.workbench.earlier import Conflict, Earlier, file_name, files_of_study, with_another
from balance.workbench.figures import basis
from balance.workbench.reading import Reading, read_version
from balance.workbench.saving import Whole, left_behind, save_beside, whole_study
from balance.workbench.versions import Version, merged, version_of
from balance.workbench.web import explained
from sims.game import Game

UNDO_STEPS = 200
MAX_PINS = 30
CHOICES = ("both", "file", "page")
CHANGED_SINCE = "The cards or rules have been changed since."


class Desk:
    """Each change is stored before it is answered, and then `on_change` is called."""

    def __init__(self, path: Path, on_change: Callable[["Desk"], None]) -> None:
        """Raises `InputError`."""
        self.lock = threading.RLock()
        self.opened = uuid.uuid4().hex
        self.revision = 0
        """Rises whenever there may be other results to show."""
        self.path, self._on_change = path, on_change
        self.read_at = time.time_ns()
        """When the files were last read."""
        self._take_saved(read_study(path))
        draft, self.notice = drafts.fetch(path)
        self.draft = replace(draft, saved_as="") if draft else Draft(self.saved, self.saved)
        self.against = ""
        """The pin that results are compared with; by default, the saved version."""
        self.unreadable = self.unstored = ""
        """Why the files on disk cannot be followed, and why the draft could not be stored."""
        self.past: deque[Version] = deque(maxlen=UNDO_STEPS)
        self.future: list[Version] = []
        self._earlier = Earlier()
        self._earlier.read(self.draft.earlier, self.saved_study)
        self._follow_saved()
        self._read_again()

    @property
    def game(self) -> Game:
        return self.saved_study.game

    @property
    def study(self) -> Study:
        """The last version that could be played: its baseline, with one cell for each side."""
        assert self.good.study
        return self.good.study

    @property
    def bots(self) -> tuple[str, ...]:
        """Unless chosen: the one that learns, or else the strongest that the study sweeps."""
        study, seats, chosen = self.saved_study, self.game.seats, self.draft.bots
        if len(chosen) == len(seats) and set(chosen) <= set(study.bots):
            return chosen
        swept, learner = study.document.get("sweep", {}), self.game.learner

        def usual(seat: str, otherwise: str) -> str:
            played = [name for name in study.bots if name in study.sweep.get(seat, ())]
            if seat not in swept:
                return otherwise
            if learner and learner.name in played:
                return learner.name
            quick = [p.name for p in study.built_in if p.name in played and not p.games]
            return (quick or played)[-1]

        first = usual(seats[0], learner.name if learner else self.game.default_policy)
        return (first, *(usual(seat, first) for seat in seats[1:]))

    @property
    def conflict(self) -> Conflict | None:
        if self.draft.base != self.saved:
            return Conflict(file_name(self.saved_study), self.draft.base, self.saved)
        return next(self._earlier.conflicts(self.draft.earlier), None)

    @property
    def edition(self) -> str:
        """The same text whenever the same cards and rules are played."""
        match = self.study.cells[0].match
        return match.game + setup_speller()(replace(match.setup, settings={}))

    @property
    def is_edited(self) -> bool:
        return self.draft.version != self.saved or bool(self.draft.playtests)

    def files(self) -> set[Path]:
        """Those to follow."""
        return files_of_study(self.saved_study) | self._earlier.files()

    def figures_of(self, pin: Pin) -> Mapping[str, Any]:
        """None, if they are from other bots, or from before a change to the study or the game."""
        return pin.figures if pin.figures.get("basis") == basis(self.study) else {}

    def playable(self) -> Reading:
        """What the page shows. Raises `BalanceError` if that has a mistake."""
        if self.reading.study is None:
            raise BalanceError("Mend the mistake that is marked first. Your edits are kept.")
        return self.reading

    def whole(self) -> Whole:
        with self.lock:
            edition, playtests = self.edition, list(map(dict, self.draft.playtests))
            for entry in playtests:
                if entry.pop("edition", edition) != edition:
                    entry["notes"] = f"{entry.get('notes', '')} {CHANGED_SINCE}".strip()
            return whole_study(self.saved_study, self.good, playtests)

    def full_study(self) -> Study:
        """The last version that could be played, with the study's own sweep and variants."""
        return self.whole().study

    def edit(self, change: Callable[[Version], Version]) -> None:
        with self._changing():
            self._move_to(change(self.draft.version))

    def undo(self) -> None:
        with self._changing():
            if self.past:
                self.future.append(self.draft.version)
                self.draft = replace(self.draft, version=self.past.pop())

    def redo(self) -> None:
        with self._changing():
            if self.future:
                self.past.append(self.draft.version)
                self.draft = replace(self.draft, version=self.future.pop())

    def choose(self, bots: Sequence[str], against: str) -> None:
        with self._changing(read_again=True):
            self.against = against
            if tuple(bots) != self.bots:
                self.draft = replace(self.draft, bots=tuple(bots))

    def pin(self, name: str, figures: Mapping[str, Any]) -> None:
        with self._changing():
            if len(self.draft.pins) >= MAX_PINS:
                raise BalanceError(f"There are {MAX_PINS} pinned versions. Remove one first.")
            self._pin(name, self.playable().version, figures)

    def unpin(self, name: str) -> None:
        with self._changing(read_again=name == self.against):
            pins = tuple(pin for pin in self.draft.pins if pin.name != name)
            self.draft = replace(self.draft, pins=pins)

    def measured(self, version: Version, figures: Mapping[str, Any]) -> None:
        """Note better figures on the pins of this version."""

        def gains(pin: Pin) -> bool:
            return pin.version == version and not self.figures_of(pin).get("settled")

        with self.lock:
            pins = self.draft.pins
            noted = tuple(replace(pin, figures=figures) if gains(pin) else pin for pin in pins)
            if noted != pins:
                with self._changing():
                    self.draft = replace(self.draft, pins=noted)

    def add_playtest(self, entry: Mapping[str, Any]) -> None:
        """As `[[playtests]]` has one. Raises `InputError` if the study cannot take it."""
        with self._changing():
            document = {**self.full_study().document, "playtests": [entry]}
            study_from_mapping(document, self.path.parent)
            entry = {**entry, "edition": self.edition}
            self.draft = replace(self.draft, playtests=(*self.draft.playtests, entry))

    def remove_playtest(self, place: int) -> None:
        """One that is not saved yet."""
        with self._changing():
            kept = tuple(each for at, each in enumerate(self.draft.playtests) if at != place)
            self.draft = replace(self.draft, playtests=kept)

    def save(self, hold: Callable[[Path], None], figures: Mapping[str, Any]) -> None:
        """`hold` is given the new study before it is used. `figures` are the baseline's."""
        with self._changing(read_again=True):
            if self.conflict:
                raise BalanceError("First choose what to do about the file that changed on disk.")
            if not self.is_edited:
                raise BalanceError("Nothing has changed, so there is nothing to save.")
            reading, whole, old, was = self.playable(), self.whole(), self.saved_study, self.saved
            path = save_beside(old, reading, whole.study.document)
            self.read_at = time.time_ns()
            study = read_study(path)
            hold(path)
            signpost = replace(self.draft, version=was, playtests=(), saved_as=path.name)
            if len(pins := self.draft.pins) < MAX_PINS and all(p.version != was for p in pins):
                self._pin(file_name(old), was, None if self.against else figures)
            before, self.path = self.path, path
            self._take_saved(study)
            self._start_from_saved(reading, with_another(self.draft.earlier, before.name, was))
            self._store(path, self.draft)
            self._store(before, signpost)
            self._earlier.note(old, was)
            self.unreadable = self._earlier.read(self.draft.earlier, study)
            names = " and ".join(dict.fromkeys([file_name(study), path.name]))
            told = f"Saved as {names}. {file_name(old)} is unchanged{left_behind(old)}."
            self.notice = f"{told} {whole.notice}".strip()

    def _start_from_saved(self, written: Reading, earlier: Mapping[str, Version]) -> None:
        """A row that was added or renamed has a new id in the file, and gets it in the pins too."""
        played = {row_id for row_id, _ in written.cards}
        old_ids = (row_id for row_id in written.version.rows if row_id in played)
        new_ids = dict(zip(old_ids, self.saved.rows, strict=False))
        pins = tuple(replace(p, version=p.version.with_row_ids(new_ids)) for p in self.draft.pins)
        self.draft = Draft(self.saved, self.saved, pins, bots=self.draft.bots, earlier=earlier)
        self.past.clear()
        self.future.clear()

    def follow(self) -> None:
        """Read the files again, after one of them has changed."""
        path, self.read_at = self.path, time.time_ns()
        try:
            study = self._as_it_now_is(path)
            with self._changing(read_again=True):
                if path == self.path:  # Or else a Save came in between.
                    self._take_saved(study)
                    self._follow_saved()
                self.unreadable = self._earlier.read(self.draft.earlier, self.saved_study)
        except Exception as error:  # Whatever it is, the next change must still be followed.
            with self._changing():
                self.unreadable = explained(error)

    def _as_it_now_is(self, path: Path) -> Study:
        """Raises `BalanceError` if the page's edits could not go on in it."""
        study = read_study(path)
        if study.game.name != self.game.name:
            raise BalanceError(f"{path} now names another game. Open it again.")
        if _outline(study.game) != _outline(self.game):
            changed = "other columns, house rules or players"
            raise BalanceError(f"{self.game.name} now has {changed}. Open the study again.")
        self._reading_of(study, version_of(study), [self.game.default_policy] * len(self.bots))
        return study

    def resolve(self, choice: str) -> None:
        """One of `CHOICES`. A version that is not taken whole is pinned, and so never lost."""
        with self._changing():
            if not (conflict := self.conflict):
                return
            mine, theirs = self.draft.version, conflict.theirs
            both, clashes = merged(conflict.base, mine, theirs)
            if choice == "file":
                self._pin("My edits", mine)
            elif choice == "page" or clashes:
                self._pin(f"{conflict.file} on disk", theirs)
            seen = {conflict.earlier: theirs} if conflict.earlier else {}
            self.draft = replace(
                self.draft, base=self.saved, earlier={**self.draft.earlier, **seen}
            )
            self._move_to({"both": both, "file": theirs, "page": mine}[choice])

    def dismiss(self) -> None:
        with self._changing():
            self.notice = ""

    @contextmanager
    def _changing(self, read_again: bool = False) -> Iterator[None]:
        with self.lock:
            before = self.draft
            yield
            if self.draft != before or self.unstored:
                self._store(self.path, self.draft)
            if read_again:
                self._read_again()
            elif self.draft.version != self.reading.version:
                self._read()
            self._on_change(self)

    def _store(self, path: Path, draft: Draft) -> None:
        try:
            drafts.keep(path, draft)
            self.unstored = ""
        except OSError as error:
            self.unstored = (
                f"Your edits cannot be kept in {drafts.work_folder(path)}: {error.strerror}. "
                "They will be lost if the workbench stops before you save."
            )

    def _move_to(self, version: Version) -> None:
        if version != self.draft.version:
            self.past.append(self.draft.version)
            self.future.clear()
            self.draft, self.notice = replace(self.draft, version=version), ""

    def _pin(self, name: str, version: Version, figures: Mapping[str, Any] | None = None) -> None:
        taken = {pin.name for pin in self.draft.pins}
        names = (name, *(f"{name} ({number})" for number in range(2, len(taken) + 3)))
        pin = Pin(next(each for each in names if each not in taken), version, figures or {})
        self.draft = replace(self.draft, pins=(*self.draft.pins, pin))

    def _take_saved(self, study: Study) -> None:
        self.saved_study, self.saved = study, version_of(study)

    def _follow_saved(self) -> None:
        """With no edits of its own, the page simply shows the file."""
        if self.draft.version in (self.draft.base, self.saved) and self.draft.base != self.saved:
            self._move_to(self.saved)
            self.draft = replace(self.draft, base=self.saved)
            self.notice = f"{file_name(self.saved_study)} changed on disk, and is shown."

    def _read_again(self) -> None:
        """Also what the edits are compared with, which depends on the files and the bots."""
        pinned = {pin.name: pin.version for pin in self.draft.pins}
        saved = self.baseline = self._reading_of(self.saved_study, self.saved, self.bots)
        if self.against in pinned:
            self.baseline = read_version(self.saved_study, pinned[self.against], self.bots)
        if self.against not in pinned or self.baseline.study is None:
            self.against, self.baseline = "", saved
        last = (
            read_version(self.saved_study, self.good.version, self.bots) if self.revision else saved
        )
        self.good: Reading = last if last.study else saved
        self._read()

    def _reading_of(self, study: Study, saved: Version, bots: Sequence[str]) -> Reading:
        reading = read_version(study, saved, bots)
        if reading.study is None:
            faults = " ".join(mark.message for mark in reading.marks if not mark.warning)
            raise BalanceError(f"{self.path} cannot be shown as one table of cards. {faults}")
        return reading

    def _read(self) -> None:
        self.revision += 1
        self.reading = read_version(self.saved_study, self.draft.version, self.bots)
        if self.reading.study:
            self.good = self.reading


def _outline(game: Game) -> object:
    """What the page's edits refer to. A game file may change in any other way while it is open."""
    keys = (*game.rules, *game.cards.columns)
    return game.seats, [key.name for key in keys], [axis.name for axis in game.axes]
