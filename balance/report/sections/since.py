"""What has moved since a study's last run, and which edits lie between."""

import itertools
import math
from collections.abc import Iterator, Sequence
from datetime import datetime

from balance.report import claims, edits
from balance.report.focus import Focus
from balance.report.history import Result, Run
from balance.report.parts import Entry, Listing, Part, estimate_entry
from sims.estimates import Share
from sims.wording import capital, listed

_MOST_EDITS = 4
_BEYOND_DOUBT = 1.3
"""Times the reach of a 95% interval, which allows for the few sides that are compared at once."""


def sentences(focus: Focus, run: Run, earlier: Sequence[Run]) -> list[str]:
    """Against the last run of the main bot, or else of any bot that played both."""
    if not earlier:
        return []
    bots = [focus.players, *reversed([each.players for each in run.results])]
    last, pairs = next(
        (
            (old, found)
            for bot in bots
            for old in reversed(earlier)
            if (found := _pairs(old, run, bot))
        ),
        (earlier[-1], []),
    )
    which = "the last run" if last is earlier[-1] else f"the last run with {pairs[0][1].players}"
    changes = edits.brief(edits_between(focus, last, run))
    same = f"The {focus.game.cards.noun}s and rules are the same."
    tried = edits.brief([f"--set {each}" for each in last.settings if each not in run.settings])
    start = (
        f"That run had {listed(tried, _MOST_EDITS)}. What differs now" if tried else "You changed"
    )
    edited = f"{start}: {listed(changes, _MOST_EDITS)}." if changes else same
    return [f"Since {which} ({_when(last)}): {_moves(pairs)}.", edited]


def parts(focus: Focus, run: Run, earlier: Sequence[Run]) -> Iterator[Part]:
    if not earlier:
        return
    main = [each for each in run.results if each.players == focus.players]
    rows = []
    for before, each in reversed(list(itertools.pairwise([None, *earlier, run]))):
        assert each
        found = {result.key: Share(result.wins, result.games) for result in each.results}
        changes = "; ".join(edits_between(focus, before, each)) if before else ""
        when = Entry("This run" if each is run else _when(each))
        rates = [estimate_entry(found.get(result.key)) for result in main]
        rows.append([when, *rates, Entry(changes, prose=True)])
    columns = ["Run", *(capital(each.who) for each in main), "Differences from the run before"]
    note = (
        f"Win rates of {focus.players}. A place is empty where that very bot did not play: one "
        "with other weights, code or time to learn, or from another release, is not compared."
    )
    yield Part("Earlier runs", listings=[Listing("The newest first", columns, rows, note)])


def edits_between(focus: Focus, old: Run, new: Run) -> list[str]:
    found = edits.card_edits(focus, old.cards, new.cards) + edits.rule_edits(old.rules, new.rules)
    for name in {**old.variants, **new.variants}:
        if old.variants.get(name) != new.variants.get(name):
            fate = (
                "added"
                if name not in old.variants
                else "edited"
                if name in new.variants
                else "removed"
            )
            found.append(f"variant “{name}” {fate}")
    return found + [f"seed {old.seed} → {new.seed}"] * (old.seed != new.seed)


def _pairs(old: Run, new: Run, players: str) -> list[tuple[Result, Result]]:
    before = {each.key: each for each in old.results}
    return [(before[r.key], r) for r in new.results if r.players == players and r.key in before]


def _moves(pairs: Sequence[tuple[Result, Result]]) -> str:
    if not pairs:
        return "other bots or sides played then, so the win rates are not compared"
    moved, still = [], []
    for old, new in pairs:
        before, after = Share(old.wins, old.games), Share(new.wins, new.games)
        doubt = math.hypot(*((each.interval[1] - each.interval[0]) / 2 for each in (old, new)))
        if abs(after.value - before.value) > _BEYOND_DOUBT * doubt:
            moved.append("{} went from {} to {}".format(new.who, *claims.apart(before, after)))
        else:
            still.append(new.who)
    players = pairs[0][1].players
    if not moved:
        return f"no win rate clearly moved for {players}"
    whom = "" if pairs[0][1].who == players else f"for {players}, "
    return whom + listed(moved, 6) + (f"; {listed(still)} did not clearly move" if still else "")


def _when(run: Run) -> str:
    time = datetime.fromisoformat(run.time)
    return f"{time.day} {time:%b %Y, %H:%M}"
