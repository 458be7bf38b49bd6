"""Which master is best, whether one dominates, and the mix that cannot be exploited."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray

from sims.estimates import Share
from sims.keys import Value
from sims.long_live_the_queen.report.evidence import (
    alike,
    among,
    clear_gap,
    is_even,
    joint_interval,
    luck_up_to,
    players,
    skill_levels,
)
from sims.long_live_the_queen.report.metrics import with_masters
from sims.long_live_the_queen.sheet.house_rules import ANY, MASTER_KEYS, placements
from sims.long_live_the_queen.sheet.tiles import MASTERS, NAMES
from sims.story import Bars, Chart, Finding, HeatMap, Played, Section, Series, Story, Table
from sims.wording import LUCK, about, capital, listed, percent

Rates = NDArray[np.float64]

_RESAMPLES = 200
_ENOUGH = 100
"""With fewer games for a pairing, a best mix would be mostly chance."""
_ALL = slice(None)


def _name(tile: int) -> str:
    return NAMES[tile].title()


def best_mix(rates: Rates) -> Rates:
    """The shares of the rows that win most often against the column that suits them least."""
    from scipy.optimize import linprog

    rows, columns = rates.shape
    solution = linprog(
        c=[0] * rows + [-1],
        A_ub=np.hstack([-rates.T, np.ones((columns, 1))]),
        b_ub=np.zeros(columns),
        A_eq=[[1] * rows + [0]],
        b_eq=[1],
    )
    return np.asarray(solution.x[:rows]).clip(0, 1)


def _is_fair(cell: Played) -> bool:
    return is_even(cell) and not placements(cell.setup)


def _pairings_in(cell: Played) -> Iterator[tuple[tuple[int, int], Share]]:
    """Between equals, the games of a pairing with the seats reversed count for it too."""
    for ours, theirs in product(MASTERS, repeat=2):
        share, reverse = (
            with_masters(cell.totals, ours, theirs),
            with_masters(cell.totals, theirs, ours),
        )
        if share.trials and ours != theirs and _is_fair(cell):
            share = Share(share.hits + reverse.trials - reverse.hits, share.trials + reverse.trials)
        if share.trials:
            yield (ours, theirs), share


@dataclass(frozen=True)
class Pairings:
    """Games in which neither player chose their starting master."""

    cell: Played
    ours: list[int]
    theirs: list[int]
    shares: dict[tuple[int, int], Share]

    @staticmethod
    def of(cells: Sequence[Played], anchor: Played) -> "Pairings | None":
        """None unless every one of at least two masters met every one of two others."""
        shares: dict[tuple[int, int], Share] = {}
        for cell in alike(cells, anchor, MASTER_KEYS):
            if ANY not in (cell.settings.get(key) or ANY for key in MASTER_KEYS):
                for pair, share in _pairings_in(cell):
                    shares[pair] = max(share, shares.get(pair, share), key=lambda s: s.trials)
        ours, theirs = (sorted({pair[seat] for pair in shares}) for seat in range(2))
        if min(len(ours), len(theirs)) < 2 or len(shares) < len(ours) * len(theirs):
            return None
        return Pairings(anchor, ours, theirs, shares)

    @property
    def games(self) -> NDArray[np.int64]:
        return np.array([[self.shares[a, b].trials for b in self.theirs] for a in self.ours])

    @property
    def rates(self) -> Rates:
        return np.array([[self.shares[a, b].value for b in self.theirs] for a in self.ours])

    def mix(self, rates: Rates) -> Rates:
        """Between equals, each pairing was measured from both sides."""
        mirrored = _is_fair(self.cell) and self.ours == self.theirs
        return best_mix((rates + 1 - rates.T) / 2 if mirrored else rates)

    @cached_property
    def mix_range(self) -> Rates:
        """The middle 95% of each share, over tables that the same games might have given."""
        games, rng = self.games, np.random.default_rng(0)
        games = (games + 1) // 2  # A pairing and its reverse may rest on the same games.
        tables = rng.binomial(games, self.rates, (_RESAMPLES, *games.shape)) / games
        return np.quantile([self.mix(table) for table in tables], [0.025, 0.975], axis=0)

    def worst_case(self, master: int) -> tuple[float, float]:
        """Bounds on a master's win rate against the other master that suits it least."""
        rivals = [self.shares[master, rival] for rival in self.theirs if rival != master]
        ends = [joint_interval(share, len(self.shares)) for share in rivals]
        return min(low for low, _ in ends), min(high for _, high in ends)


def tell_masters(cells: Sequence[Played], anchor: Played, matters: float) -> Story:
    charts: list[Chart] = []
    answer, paragraphs, tables, findings = [], [], [], []
    if pairings := Pairings.of(cells, anchor):
        answer = [_verdict(pairings)]
        findings = list(_dominance(pairings, matters))
        levels = [Pairings.of(cells, level) for level in skill_levels(cells, anchor)]
        solved = [each for each in levels if each and each.games.min() >= _ENOUGH]
        paragraphs = [*answer, *map(_mix_sentence, solved)]
        charts.append(_heat_map(pairings))
        charts += [_mix_chart(each) for each in solved if each.cell is anchor and _is_mixed(each)]
        tables = [_pairings_table([each for each in levels if each])]
    if len(against := _against_own_choice(cells, anchor)) > 1:
        paragraphs.append(_ranking(against, anchor))
        answer = answer or paragraphs[-1:]
        charts.append(_ranking_chart(against, anchor))
    if not charts:
        return Story()
    section = Section("Which master is best", paragraphs, charts, tables)
    return Story(answer=answer, findings=findings, sections=[section], covers=MASTER_KEYS)


def _verdict(pairings: Pairings) -> str:
    worst = {master: pairings.worst_case(master) for master in pairings.ours}
    leader, where = max(worst, key=lambda master: worst[master][0]), capital(among(pairings.cell))
    which = "other master" + ("" if len(pairings.theirs) == len(MASTERS) else " that was tried")
    if not is_even(pairings.cell):
        return (
            f"{where}, the {_name(leader)} as master wins at least "
            f"{percent(worst[leader][0])} against every {which}."
        )
    if worst[leader][0] > 0.5:
        rates = [s.value for (a, b), s in pairings.shares.items() if a == leader and b != leader]
        return (
            f"{where}, the {_name(leader)} is the best master: it beats every {which}, "
            f"in {percent(min(rates))} to {percent(max(rates))} of games."
        )
    unbeaten = [f"the {_name(master)}" for master, (_, high) in worst.items() if high >= 0.5]
    if not unbeaten:
        return f"{where}, no master is best: each of them loses to another."
    if len(unbeaten) == len(worst):
        return f"{where}, no master is shown to beat another."
    beaten = [f"the {_name(master)}" for master, (_, high) in worst.items() if high < 0.5]
    if len(beaten) >= len(unbeaten):
        return (
            f"{where}, the safest choice of master is {' or '.join(unbeaten)}: every other tile "
            "loses to at least one other master."
        )
    rest = f"{capital(listed(beaten))} {'lose' if beaten[1:] else 'loses'} to another master."
    return f"{where}, no tile is clearly the best choice of master. {rest}"


def _dominance(pairings: Pairings, matters: float) -> Iterator[Finding]:
    if not is_even(pairings.cell):
        return
    for master in pairings.ours:
        if (edge := pairings.worst_case(master)[0] - 0.5) > 0:
            sentence = (
                f"The {_name(master)} is always the master to choose {among(pairings.cell)}: it "
                f"wins at least {percent(0.5 + edge, 1)} of games against any other."
            )
            yield Finding("dominant master", sentence, edge)
    weakest = min(pairings.ours, key=lambda master: pairings.worst_case(master)[1])
    if (loss := 0.5 - pairings.worst_case(weakest)[1]) >= matters:
        rivals = [rival for rival in pairings.theirs if rival != weakest]
        rival = min(rivals, key=lambda rival: pairings.shares[weakest, rival].value)
        sentence = (
            f"The choice of master can decide a game: {among(pairings.cell)}, the {_name(weakest)} "
            f"wins only {about(pairings.shares[weakest, rival])} against the {_name(rival)}."
        )
        yield Finding("weak master", sentence, loss)


def _is_mixed(pairings: Pairings) -> bool:
    return bool((pairings.mix_range[1] > 0).sum() > 1)


def _mix_sentence(pairings: Pairings) -> str:
    shares = sorted(
        zip(pairings.mix(pairings.rates).tolist(), pairings.ours, strict=True), reverse=True
    )
    used = {tile: share for share, tile in shares if share >= 0.005}
    parts = [f"{percent(share, 0)} {_name(tile)}" for tile, share in used.items()]
    highest = dict(zip(pairings.ours, pairings.mix_range[1].tolist(), strict=True))
    close = [f"the {_name(tile)}" for tile in highest if tile not in used and highest[tile] > 0]
    doubt = f", though more games might bring in {listed(close, 7)}" if close else ""
    return f"The best mix {among(pairings.cell)} is {listed(parts, 7)}{doubt}."


def _heat_map(pairings: Pairings) -> HeatMap:
    margin = max(np.ptp(share.interval) for share in pairings.shares.values()) / 2
    return HeatMap(
        "masters",
        "Master against master",
        f"Finished games won by the master on the left, {among(pairings.cell)}. These are starting "
        f"masters, which may be exchanged later. {luck_up_to(margin)}",
        "Win rate",
        "share",
        "Master",
        [_name(tile) for tile in pairings.ours],
        "Opposing master",
        [_name(tile) for tile in pairings.theirs],
        pairings.rates.tolist(),
        centre=0.5,
    )


def _mix_chart(pairings: Pairings) -> Bars:
    return Bars(
        "master-mix",
        "The best mix of masters",
        f"How often to choose each master {among(pairings.cell)}, if the opponent knows your "
        "habits. The thin lines show how far chance could move each share.",
        "Share of games",
        "share",
        [_name(tile) for tile in pairings.ours],
        [Series("Share", pairings.mix(pairings.rates).tolist(), *pairings.mix_range.tolist())],
    )


def _pairings_table(levels: Sequence[Pairings]) -> Table:
    rows: list[dict[str, Value]] = [
        {
            "players": players(level.cell),
            "master": NAMES[ours],
            "opponent_master": NAMES[theirs],
            "games": share.trials,
            "win_rate": share.value,
            "low": share.interval[0],
            "high": share.interval[1],
        }
        for level in levels
        for (ours, theirs), share in sorted(level.shares.items())
    ]
    units = dict.fromkeys(("win_rate", "low", "high"), "share")
    return Table("masters", "Every pairing of masters", rows, units)  # type: ignore[arg-type]


def _against_own_choice(cells: Sequence[Played], anchor: Played) -> dict[int, Share]:
    """Each master that was given to the policy side, against the anchor's opposing master."""
    shares = {
        tile: share
        for cell in alike(cells, anchor, ["master"])
        for tile in MASTERS
        if (cell.settings.get("master") or ANY) != ANY
        and (share := with_masters(cell.totals, tile, _ALL)).trials
    }
    return dict(sorted(shares.items(), key=lambda item: -item[1].value))


def _opposition(anchor: Played) -> str:
    master = anchor.settings.get("opponent_master") or ANY
    named = {NAMES[tile]: f"the {_name(tile)}" for tile in MASTERS}
    return named.get(str(master), "a chosen master" if master == ANY else "a drawn master")


def _ranking(shares: dict[int, Share], anchor: Played) -> str:
    best, *others = shares
    where = f"Against {_opposition(anchor)}, {among(anchor)},"
    level = [best, *(t for t in others if clear_gap(shares[best], shares[t], len(shares)) <= 0)]
    if len(level) == len(shares):
        return f"{where} the masters cannot be told apart in this many games."
    names = listed((f"the {_name(tile)} ({about(shares[tile])})" for tile in level), 7)
    last = f"the {_name(others[-1])} wins {about(shares[others[-1]])}"
    return f"{where} {names} {'does' if len(level) == 1 else 'do'} best, while {last}."


def _ranking_chart(shares: dict[int, Share], anchor: Played) -> Bars:
    return Bars(
        "master-ranking",
        f"Each master against {_opposition(anchor)}",
        f"{capital(among(anchor))}. {LUCK}",
        "Win rate",
        "share",
        [_name(tile) for tile in shares],
        [Series.of("Win rate", list(shares.values()))],
    )
