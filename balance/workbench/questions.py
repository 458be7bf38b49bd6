"""The questions that the page asks with a button. Each is a command's work, on the edit."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from balance import disk
from balance.analysis.labels import from_to, key_words, phrase, setting_words
from balance.analysis.run import run_study
from balance.analysis.worth import worth_in_strength
from balance.commands.sweep import sweep
from balance.errors import BalanceError, InputError
from balance.inputs.study.card_keys import number_columns, study_names
from balance.inputs.study.changes import CARDS, GROUPS, RULES, Change, printed_value
from balance.inputs.study.tune import EQUAL, WIN_RATE, is_share
from balance.inputs.study.tune_ranges import MAX_TUNABLES
from balance.model import Study
from balance.play.background import in_background
from balance.play.pace import Chore
from balance.play.runner import Runner
from balance.play.watching import Progress, watched
from balance.report.focus import Focus
from balance.report.sections.card_text import worth_words
from balance.report.sections.tuning import change_rows, tuning_lead
from balance.search.runs import SearchRuns
from balance.search.studies import Document, Source
from balance.search.tuning import Tuner
from balance.workbench.desk import Desk
from balance.workbench.drafts import work_folder
from balance.workbench.feed import Feed
from balance.workbench.figures import Data, difference
from balance.workbench.live import Superseded
from balance.workbench.reading import Reading
from balance.workbench.saving import files_of
from balance.workbench.versions import Version, with_changes
from balance.workbench.web import Sent, explained
from sims.keys import Refusal
from sims.wording import capital, percent

Task = Callable[[int | None], Data]
"""Takes the number of threads, and gives the answer."""

WORTH_GAMES = 5_000
"""For each change, where the bot learns: more would add little to the luck of its learning."""
_SHOW_SECONDS = 0.25


@dataclass(eq=False)
class _Asked:
    edition: str
    cancelled: threading.Event = field(default_factory=threading.Event)
    ended: Future[None] | None = None


class Questions:
    """One of each kind at a time. The feed's topic for each is its kind."""

    def __init__(self, feed: Feed, threads: int | None) -> None:
        self._feed, self._threads = feed, threads
        self._lock = threading.RLock()
        self._asked: dict[str, _Asked] = {}

    def ask(self, kind: str, task: Task, edition: str) -> None:
        with self._lock:
            earlier = self._asked.get(kind)
            self.cancel(kind)
            asked = self._asked[kind] = _Asked(edition)
            self._tell(kind, asked, progress={"doing": "Starting", "games": 0})
            asked.ended = in_background(lambda: self._answer(kind, asked, task, earlier))

    def cancel(self, kind: str) -> None:
        with self._lock:
            if kind in self._asked:
                self._asked[kind].cancelled.set()
                self._feed.publish(kind, None)

    def cancel_all(self) -> None:
        for kind in list(self._asked):
            self.cancel(kind)

    def _answer(self, kind: str, asked: _Asked, task: Task, earlier: _Asked | None) -> None:
        showing, games, last = Chore(_SHOW_SECONDS), 0, Progress("", 0, 0)

        def watch(now: Progress) -> None:
            nonlocal games, last
            if asked.cancelled.is_set():
                raise Superseded
            is_same_run = now.doing == last.doing and now.done >= last.done
            games, last = games + now.done - last.done * is_same_run, now
            told = {
                "doing": now.doing,
                "games": games,
                "share": now.done / (now.done + now.left or 1),
            }
            showing.run_if_due(lambda: self._tell(kind, asked, progress=told))

        try:
            if earlier and earlier.ended:
                earlier.ended.result()  # It may be writing the same files.
            with watched(watch):
                self._tell(kind, asked, answer=task(self._threads))
        except Superseded:
            pass
        except Exception as error:
            self._tell(kind, asked, error=explained(error))

    def _tell(self, kind: str, asked: _Asked, **news: Any) -> None:
        with self._lock:
            if not asked.cancelled.is_set():
                self._feed.publish(kind, {"edition": asked.edition, **news})


def _study_with(desk: Desk, **tables: Any) -> Study:
    """The edit, with more tables. What is wrong with those is told without a file's name."""
    study = desk.playable().study
    assert study
    try:
        return Source(replace(study, path=desk.path)).read({**study.document, **tables})
    except InputError as error:
        raise _without_places(study, error) from None


def _without_places(study: Study, error: InputError) -> BalanceError:
    def what(place: str) -> str:
        return capital(setting_words(study, place.removeprefix("tune.").replace('"', "")))

    return InputError(replace(each, file="", place=what(each.place)) for each in error.problems)


def worth(desk: Desk, sent: Sent) -> Task:
    """As a sweep with `[impact]` for one card, on the sides that play it."""
    game, card = desk.game, (sent.text("faction"), sent.text("name"))
    cells = [
        cell
        for cell in desk.study.cells
        if any((tweak.faction, tweak.card) == card for tweak in game.tweaks(cell.match.setup))
    ]
    if not cells:
        raise Refusal(f"No side that is played has this {game.cards.noun}.")
    played: Document = dict(desk.study.document["sweep"])
    if game.side and game.side in played:
        played[game.side] = [cell.settings[game.side] for cell in cells]
    learns = any(bot.learning(game) for bot in cells[0].match.bots)
    games = min(desk.study.games, WORTH_GAMES) if learns else desk.study.games
    impact = {"cards": [study_names(game.cards, cells[0].match.setup.cards)[card]]}
    study = _study_with(desk, sweep=played, impact=impact, games=games)

    def task(threads: int | None) -> Data:
        with Runner(threads, quiet=True) as runner:
            results = run_study(study, runner)
        focus, order = Focus(results), list(game.changes)
        sides = []
        for cell in results.cells:
            impacts = [each for each in results.impact if each.cell == cell.index]
            impacts.sort(key=lambda each: order.index(each.tweak.change))
            priced = [worth_words(worth_in_strength(results, each)) for each in impacts]
            changes = [
                {"meaning": capital(game.changes[each.tweak.change]), **difference(each.difference)}
                for each in impacts
            ]
            sides.append(
                {
                    "label": capital(focus.who(cell)),
                    "rate": percent(cell.totals.win_rate.value),
                    "changes": changes,
                    "strength": next((each for each in priced if each[0]), None),
                }
            )
        return {"name": focus.card(card[1]), "players": focus.players, "sides": sides}

    return task


def tunable_numbers(reading: Reading) -> Data:
    """What tuning can aim at, and each number that it can change, with today's value."""
    assert reading.study
    game, cells = reading.study.game, reading.study.cells
    metrics = [WIN_RATE, *filter(is_share, game.metrics)]
    is_mirror = len(game.seats) > 1 and len(set(map(repr, cells[0].match.bots))) == 1
    fair = [metric for metric in metrics if metric.fair is not None]
    offered = fair if fair and is_mirror and not game.side else [WIN_RATE, *fair]
    return {
        "metrics": [[m.name, m.words or f"the {m.name.replace('_', ' ')}"] for m in offered],
        "can_equal": len(cells) > 1,
        "sides": [
            [side, phrase(reading.study, game.side or "", side)] for side in _sides(reading.study)
        ],
        "numbers": list(_numbers(reading.study)),
    }


def _sides(study: Study) -> list[str]:
    """Those that a target can be set for alone."""
    sides = study.sweep.get(study.game.side or "", ())
    return [side for side in sides if isinstance(side, str) and len(sides) > 1]


def _numbers(study: Study) -> Iterator[Data]:
    game, setup = study.game, study.cells[0].match.setup
    card_set, in_force = game.cards, game.rules_in_force(setup)
    wholes = [key for key in card_set.columns if key.kind == "whole"]

    names = study_names(card_set, setup.cards)
    lowest = {(RULES, key.name): key.minimum for key in game.rules}

    def number(group: str, label: str, now: object, *path: str) -> Iterator[Data]:
        if type(now) is int:
            least = -999 if path[0] == GROUPS else lowest.get((path[0], path[-1]), 0)
            yield {"group": group, "label": label, "now": now, "least": least, "path": path}

    for key in game.rules:
        yield from number("House rules", key_words(key.name), in_force[key.name], RULES, key.name)
    for group in dict.fromkeys(group for card in setup.cards for group in card_set.groups(card)):
        members = [card for card in setup.cards if group in card_set.groups(card)]
        for key in wholes:
            if any(card_set.applies(c, key.name) and c.values.get(key.name) for c in members):
                label = f"add to every {group} {card_set.noun}'s {key_words(key.name)}"
                yield from number("Groups", label, 0, GROUPS, group, key.name)
    for card in {(card.faction, card.name): card for card in setup.cards}.values():
        name = names[card.faction, card.name]
        for column, words in number_columns(card_set, card).items():
            now = printed_value(card_set, card, column)
            yield from number(card.faction, f"{card.name}: {words}", now, CARDS, name, column)


@dataclass
class Tuned:
    """The ways of the last answer, kept here so that the page need only name one."""

    ways: Sequence[Sequence[Change]] = ()
    edition: str = ""

    def applied(self, desk: Desk, way: int) -> Version:
        """Raises `BalanceError` if the edit has changed since the question was asked."""
        reading = desk.playable()
        if self.edition != desk.edition:
            raise BalanceError("The cards or rules have changed since this answer. Tune again.")
        return with_changes(reading.version, desk.game, reading.cards, self.ways[way])


def tuning(desk: Desk, sent: Sent, tuned: Tuned) -> Task:
    """As `balance tune`, but for its report and the other bots, which the live results can play."""
    edition, offered = desk.edition, tunable_numbers(desk.playable())
    paths = {tuple(each["path"]) for each in offered["numbers"]}
    table: Document = {
        "policy": sent.choice("policy", desk.study.bots),
        "metric": sent.choice("metric", [name for name, _ in offered["metrics"]]),
        "target": EQUAL if sent.flag("equal") else sent.number("target") / 100,
        "tolerance": sent.number("tolerance") / 100,
    }
    if not 1 <= len(sent.parts("ranges")) <= MAX_TUNABLES:
        raise Refusal(
            f"Choose 1 to {MAX_TUNABLES} numbers that may change, and press Add for each."
        )
    for each in sent.parts("ranges"):
        path, inner = tuple(map(str, each.items("path"))), table
        if path not in paths:
            raise Refusal("One of these numbers is no longer there. Take it off the list.")
        for key in path:
            inner = inner.setdefault(key, {})
        inner |= {"min": each.number("min"), "max": each.number("max")}
    played = dict(desk.study.document["sweep"])
    if desk.game.side and sent.text("side"):
        played[desk.game.side] = [sent.choice("side", _sides(desk.study))]
    if len(set(desk.bots)) == 1:  # Equals stay equals, whichever bot tunes.
        played |= dict.fromkeys(desk.game.seats, table["policy"])
    study = replace(_study_with(desk, tune=table, sweep=played), path=desk.path)
    try:
        tuner = Tuner(Source(study))
    except InputError as error:
        raise _without_places(study, error) from None

    def task(threads: int | None) -> Data:
        with Runner(threads, quiet=True) as runner:
            found = tuner.tune(SearchRuns(runner, study), with_others=False)
        ways = found.answers[0].ways
        tuned.ways, tuned.edition = [way.changes for way in ways], edition
        first = replace(found, answers=(replace(found.answers[0], ways=ways[:1]),))
        rows = change_rows(found)
        return {
            "reached": found.reached,
            "sentences": [
                s.replace(" under [tune]", "") for s in tuning_lead(first, (), [""]).answer
            ],
            "ways": [
                [_told(found.answers[0].study, row) for row in rows if row["way"] == number]
                for number in range(1, len(ways) + 1)
            ],
        }

    return task


def _told(study: Study, row: Data) -> str:
    if str(row["new"])[0] in "+-":
        return f"{setting_words(study, row['key'])} {row['new']}"
    return from_to(study, row["key"], str(row["old"]), str(row["new"]))


def report_folder(desk: Desk) -> Path:
    return work_folder(desk.path) / "report"


def report(desk: Desk, sent: Sent) -> Task:
    """As `balance sweep`, on a copy of the edit that the report's replay commands can name."""
    reading, whole, folder = desk.playable(), desk.whole(), work_folder(desk.path)
    document, seat = dict(whole.study.document), desk.game.seats[0]
    bots = list(dict.fromkeys([*whole.study.sweep[seat], desk.bots[0]]))
    document["sweep"] = {**document.get("sweep", {}), seat: bots}
    if sent.flag("impact") and desk.game.changes and "impact" not in document:
        document["impact"] = {"policy": desk.bots[0], "games": min(whole.study.games, WORTH_GAMES)}
    document = _from_another_folder(desk, document, folder)
    study, out = folder / "study.toml", report_folder(desk)
    files = files_of(desk.saved_study, reading, document, study, folder / "cards.csv")

    def task(threads: int | None) -> Data:
        folder.mkdir(parents=True, exist_ok=True)
        for path, data in files.items():
            disk.replace_with(path, data)
        written = sweep(study, out=out, threads=threads, quiet=True)
        return {"path": str(written.report.resolve()), "notice": whole.notice}

    return task


def _from_another_folder(desk: Desk, document: Document, folder: Path) -> Document:
    source = Source(desk.saved_study)

    def moved(table: Document) -> Document:
        found = source.moved({"policies": {}, **table}, folder)
        return {key: value for key, value in found.items() if key in table}

    document = moved({key: value for key, value in document.items() if key not in ("sheet", "out")})
    if "variants" in document:
        document["variants"] = {name: moved(each) for name, each in document["variants"].items()}
    if "playtests" in document:
        document["playtests"] = list(map(moved, document["playtests"]))
    return document
