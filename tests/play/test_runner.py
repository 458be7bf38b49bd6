from collections import Counter

import numpy as np
import pytest

from balance.errors import BalanceError
from balance.model import Bot
from balance.play import driver
from balance.play.jobs import Job
from balance.play.runner import Runner
from sims.estimates import Share
from tests.play import coins
from tests.play.results import plain, run

JOBS = [
    Job(coins.match(0.5), 50_001),
    Job(coins.match(0.55), 50_001),
    Job(coins.match(0.3, salt=1), 777),
    Job(coins.match(0.5), 70_000, tallied=False),
    Job(coins.match(0.9, salt=2), 70_000, tallied=False),
]
GROUPS = [(0, 1), (1, 0), (0, 1, 2), (3, 4), (0, 3), (2,)]


def test_totals_are_those_of_one_big_batch():
    totals = run(JOBS, GROUPS).totals[0]
    draws = coins.luck(1, 0, 50_001)
    lengths = (-np.log2(1 - draws)).astype(int)
    assert (totals.games, totals.wins) == (50_001, (draws < 0.5).sum())
    assert totals.tally["length"].tolist() == np.bincount(lengths).tolist()
    assert totals.tally["unfinished"] == (draws > 0.99).sum()
    assert totals.notable == {"longest": (-lengths.max(), lengths.argmax())}


def test_patterns_cover_the_games_that_every_job_played():
    for group, patterns in zip(GROUPS, run(JOBS, GROUPS).patterns, strict=True):
        games = min(JOBS[index].games for index in group)
        columns = [coins.wins(JOBS[index].match, 1, games).astype(int).tolist() for index in group]
        rows = list(zip(*columns, strict=True))
        assert patterns.games == games
        assert patterns.counts == Counter(rows)
        assert patterns.first == {row: rows.index(row) for row in set(rows)}


def test_an_untallied_job_keeps_only_wins_and_unfinished():
    totals = run(JOBS).totals[3]
    assert totals.wins == coins.wins(JOBS[3].match, 1, 70_000).sum()
    assert (list(totals.tally), totals.notable) == (["unfinished"], {})


@pytest.mark.parametrize("precision", [None, 0.007])
def test_results_are_the_same_for_1_2_and_7_threads(precision):
    one, two, seven = (plain(run(JOBS, GROUPS, threads=n, precision=precision)) for n in (1, 2, 7))
    assert one == two == seven


def test_identical_matches_are_played_once():
    alias = Bot("mine", "greedy", {"skill": 0})
    outcome = run([Job(coins.match(), 900), Job(coins.match(bot=alias), 500)], [(0, 1)])
    assert outcome.games == sum(count for _, count in coins.batches) == 900
    assert list(outcome.patterns[0].counts) == [(0, 0), (1, 1)]


def test_a_player_gets_its_weights_and_then_its_options():
    bot = Bot("mine", "greedy", {"skill": 0.25}, {"luck": 50})
    totals = run([Job(coins.match(0, bot), 1000)]).totals[0]
    assert totals.wins == coins.wins(coins.match(0.75), 1, 1000).sum()


def test_nothing_to_play():
    assert run([]).totals == ()


@pytest.mark.parametrize("chance", [0, 0.02, 0.5])
def test_precision_stops_soon_after_the_interval_is_narrow_enough(chance):
    def half_width(games):
        rate = Share(int(coins.wins(coins.match(chance), 1, games).sum()), games)
        return max(abs(end - rate.value) for end in rate.interval)

    games = run([Job(coins.match(chance), 10**9)], precision=0.005).totals[0].games
    assert half_width(games) <= 0.005 < half_width(int(games / 1.11))


def test_precision_leaves_the_cap_and_untallied_jobs_alone():
    outcome = run(JOBS, GROUPS, precision=0.01)
    games = [totals.games for totals in outcome.totals]
    assert games[0] < 11_000
    assert games[2:] == [777, 70_000, 70_000]
    assert [each.games for each in outcome.patterns] == [min(games[i] for i in g) for g in GROUPS]


def test_batches_are_small_for_a_slow_bot_and_large_for_a_fast_one():
    run([Job(coins.match(seconds=0.025), 40)])
    assert max(count for _, count in coins.batches) <= 8
    run([Job(coins.match(), 2_000_000)])
    assert len(coins.batches) < 400


@pytest.mark.parametrize("threads", [1, 2, 7])
def test_the_first_failure_is_the_one_reported(threads):
    jobs = [
        Job(
            coins.match(fails_from=start, salt=cell),
            9000,
            True,
            f"replay --cell {cell}",
            f"cell {cell}",
        )
        for cell, start in enumerate([5001, 8000, 5000, 5000])
    ]
    with pytest.raises(BalanceError) as caught:
        run(jobs, threads=threads)
    assert str(caught.value) == (
        'The policy "greedy" failed in game 5000 of cell 2: it chose action 99.\n'
        "To see it: replay --cell 2 --game 5000"
    )


def test_a_failure_after_the_last_game_needed_does_not_count():
    games = run([Job(coins.match(), 10**6)], precision=0.02).totals[0].games
    job = Job(coins.match(fails_from=games), 10**6)
    assert run([job], threads=7, precision=0.02).totals[0].games == games


def test_a_runner_goes_on_after_a_failure():
    with Runner(2) as runner:
        with pytest.raises(BalanceError):
            runner.run([Job(coins.match(fails_from=10), 5000)], [], 1)
        assert plain(runner.run(JOBS, GROUPS, 1)) == plain(run(JOBS, GROUPS))


def test_a_policy_file_that_seems_stuck_is_named_once(capsys, monkeypatch):
    monkeypatch.setattr(driver, "_STUCK_SECONDS", 0.05)
    run([Job(coins.match(0.5, Bot("mine", "greedy", file="mine.py"), seconds=0.5), 1)])
    assert capsys.readouterr().err.count("mine.py may hold an endless loop") == 1


def test_progress_goes_to_standard_error_unless_quiet(capsys):
    for quiet in (False, True):
        with Runner(1, progress=True, quiet=quiet) as runner:
            runner.run([Job(coins.match(seconds=0.01), 40)], [], 1)
        out, err = capsys.readouterr()
        assert not out
        assert not err if quiet else "of 40 games" in err
