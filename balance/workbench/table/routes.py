"""The addresses of the Play and Watch tabs. A workbench has one game of each kind at a time."""

import datetime
import secrets
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, Generic, TypeVar

from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from balance.errors import BalanceError
from balance.model import MAX_GAMES
from balance.play.jobs import Job
from balance.play.pace import Chore
from balance.play.watching import Progress, watched
from balance.workbench.bench import Workbench
from balance.workbench.provisional import is_short
from balance.workbench.table import offers
from balance.workbench.table.deal import Deal
from balance.workbench.table.playing import Sitting
from balance.workbench.table.watching import Recording
from balance.workbench.web import Sent, post

STATIC = Path(__file__).parent / "static"
_RANDOM_DEALS = 10**6
_SHOW_SECONDS = 0.3

G = TypeVar("G", Sitting, Recording)


def routes(bench: Workbench) -> list[BaseRoute]:
    play, watch = _Play(bench), _Watch(bench)
    return [
        Mount("/static", StaticFiles(directory=STATIC)),
        post("/play/offers", lambda sent: offers.play_offers(bench.desk)),
        post("/play/start", play.start),
        post("/play/cancel", lambda sent: play.cancel()),
        post("/play/show", lambda sent: play.shown()),
        post(
            "/play/move",
            play.changing(lambda game, s: game.make(s.whole("action", -(2**53), 2**53))),
        ),
        post("/play/undo", play.changing(lambda game, sent: game.undo())),
        post("/play/hint", play.changing(lambda game, sent: game.hint())),
        post("/play/record", play.changing(play.record)),
        post("/watch/offers", lambda sent: watch.offers()),
        post("/watch/start", watch.start),
        post("/watch/cancel", lambda sent: watch.cancel()),
        post("/watch/show", lambda sent: watch.shown()),
        post("/watch/board", watch.at_step(Recording.board)),
        post("/watch/chance", watch.at_step(Recording.chance)),
    ]


class _Tab(ABC, Generic[G]):
    topic: str

    def __init__(self, bench: Workbench) -> None:
        self.bench, self.lock = bench, threading.RLock()
        self.game: G | None = None
        self.stamp = 0
        """Rises with each change. The page sends it back, so that a stale click does nothing."""
        self._wanted = object()

    def cancel(self) -> None:
        self._wanted = object()

    def dealt(self, job: Job, seed: int, number: int) -> Deal:
        """Bots may have to learn first. That shows its progress, and a later call cancels it."""
        mine = self._wanted = object()
        showing = Chore(_SHOW_SECONDS)

        def watch(progress: Progress) -> None:
            if self._wanted is not mine:
                raise BalanceError("Cancelled.")
            share = progress.done / max(1, progress.done + progress.left)
            showing.run_if_due(lambda: self.bench.feed.publish(self.topic, {"learned": share}))

        try:
            with watched(watch):
                deal = Deal.of(job, seed, number, self.bench.threads)
        finally:
            self.bench.feed.publish(self.topic, None)
        if self._wanted is not mine:
            raise BalanceError("Cancelled.")
        return deal

    def begin(self, game: G) -> Any:
        with self.lock:
            self.game, self.stamp = game, self.stamp + 1
            return self.shown()

    def shown(self) -> Any:
        """Nothing, once a study of another game has been opened."""
        with self.lock:
            game, present = self.game, self.bench.desk.study.cells[0].match.game
            if game is None or game.deal.job.match.game != present:
                return None
            return {**game.shown(), "stamp": self.stamp, "is_stale": self.is_stale(game)}

    def meant_by(self, sent: Sent) -> G:
        with self.lock:
            if self.game is None:
                raise BalanceError("No game has been started.")
            if sent.data.get("stamp") != self.stamp:
                raise BalanceError("The game has moved on, perhaps in another window.")
            return self.game

    @abstractmethod
    def is_stale(self, game: G) -> bool:
        """Whether the page's cards or rules have changed since it was dealt."""


class _Play(_Tab[Sitting]):
    topic = "play"

    def start(self, sent: Sent) -> Any:
        study = self.bench.desk.study
        sides = offers.sides(study)
        setup = sides[sent.choice("side", sides)]
        names = Sent(dict(zip(study.game.seats, sent.items("bots"), strict=False)))
        bots = tuple(study.bots[names.choice(seat, study.bots)] for seat in study.game.seats)
        held = offers.checked_hands(offers.openings(study, setup), sent.items("held"))
        is_chosen = sent.data.get("number") is not None
        number = sent.whole("number", 0, MAX_GAMES - 1) if is_chosen else None
        job = self.bench.live.ready_job(offers.match_of(study, setup, bots), study)
        deal = self.dealt(
            job, study.seed, secrets.randbelow(_RANDOM_DEALS) if number is None else number
        )
        rivals = "".join(f", against {bot.name}" for bot in bots[1:])
        title = offers.side_words(study, setup) + rivals
        is_behind = job.lesson and (is_short(job, study) or setup not in job.lesson.setups)
        unready = [bool(is_behind and bot.learning(study.game)) for bot in bots]
        return self.begin(Sitting(replace(deal, held=held), title, unready))

    def changing(self, change: Callable[[Sitting, Sent], None]) -> Callable[[Sent], Any]:
        def handle(sent: Sent) -> Any:
            with self.lock:
                change(self.meant_by(sent), sent)
                self.stamp += 1
                return self.shown()

        return handle

    def record(self, game: Sitting, sent: Sent) -> None:
        if not game.ending or not game.ending.finished or game.is_recorded:
            raise BalanceError("Only a finished game can join the playtests, and only once.")
        if self.is_stale(game):
            raise BalanceError("The cards or rules have changed since this game began.")
        desk, taken = self.bench.desk, game.help_taken()
        entry = {
            **offers.playtest_settings(desk.full_study(), game.deal.job.match),
            "wins": int(game.ending.won),
            "games": 1,
            "date": datetime.date.today().isoformat(),
            "notes": f"Played in the workbench{f', with {taken}' if taken else ''}.",
        }
        desk.add_playtest(entry)
        game.is_recorded = True

    def is_stale(self, game: Sitting) -> bool:
        matches = game.deal.job.match, self.bench.desk.study.cells[0].match
        then, now = ((each.game, each.setup.cards, each.setup.rules) for each in matches)
        return then != now


class _Watch(_Tab[Recording]):
    topic = "watch"

    def offers(self) -> Any:
        jobs = offers.swept_jobs(self.bench.desk.full_study())
        return [{"title": title, "games": job.games} for title, job in jobs.items()]

    def start(self, sent: Sent) -> Any:
        study = self.bench.desk.full_study()
        jobs = offers.swept_jobs(study)
        title, number = sent.choice("run", jobs), sent.whole("number", 0, MAX_GAMES - 1)
        return self.begin(Recording(self.dealt(jobs[title], study.seed, number), title))

    def at_step(self, read: Callable[[Recording, int], Any]) -> Callable[[Sent], Any]:
        def handle(sent: Sent) -> Any:
            game = self.meant_by(sent)
            return read(game, sent.whole("step", 0, game.last_step))

        return handle

    def is_stale(self, game: Recording) -> bool:
        jobs = offers.swept_jobs(self.bench.desk.full_study())
        return all(job.match != game.deal.job.match for job in jobs.values())
