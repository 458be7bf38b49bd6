"""What `balance` relies on in a game, checked on every game that is installed."""

import importlib
import json
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from pathlib import Path

import numba
import numpy as np
import pytest
from numba.core import event

import balance
from balance.games import game_names, load_game
from balance.inputs.study.reader import study_from_mapping
from balance.model import Bot
from balance.play.jobs import Job, Lesson
from balance.play.learning.teacher import seated
from balance.play.players import engine_for, players_for
from sims.engine import MAX_WEIGHTS, Player, PolicyFault
from sims.story import Totals

POLICIES = [(name, policy.name) for name in game_names() for policy in load_game(name).policies]

# It plays alike however the games are split only if its memory is cleared between games.
COUNTING_POLICY = """
from {kit} import list_options, memory, option_at

def choose(view, rules, weights, scratch, rng):
    notes = memory(scratch)
    notes[0] += 1
    index = notes[0] % list_options(view, rules, scratch)
    return option_at(view, rules, scratch, index)["action"]
"""


@pytest.fixture(params=game_names())
def game(request):
    return load_game(request.param)


@pytest.fixture
def kit(game):
    if game.policy_kit is None:
        pytest.skip("The game takes no policy files.")
    return importlib.import_module(game.policy_kit)


def match_of(game, policy=None, **tables):
    """The first cell of a study that sets nothing else."""
    sweep = {game.seats[0]: policy or game.default_policy}
    return study_from_mapping({"game": game.name, "sweep": sweep, **tables}).cells[0].match


def play(match, count, seed=1, first=0):
    return engine_for(match).play(players_for(match), seed, first, count)


def added_up(batches):
    """The wins, tallies and notable games of consecutive batches, whatever the arrays' shapes."""
    counts, notable = Counter(), {}
    for batch in batches:
        for name, array in batch.tally.items():
            counts.update({(name, *at): array[tuple(at)] for at in np.argwhere(array).tolist()})
        for name, pair in batch.notable.items():
            notable[name] = min(pair, notable.get(name, pair))
    wins = [won for batch in batches for won in batch.wins.tolist()]
    return wins, {place: count for place, count in counts.items() if count}, notable


def assert_splits_alike(match, games):
    """One batch, against uneven ones that threads take from the last to the first."""
    engine, players = seated(Job(match, games, lesson=Lesson((match.setup,), 1, games=200)), 1)
    cuts = sorted({0, 1, games // 3, games // 2, games})
    spans = list(map(range, cuts, cuts[1:]))[::-1]
    with ThreadPoolExecutor(2) as pool:
        parts = list(pool.map(lambda span: engine.play(players, 1, span.start, len(span)), spans))
    assert added_up(parts[::-1]) == added_up([engine.play(players, 1, 0, games)])


def other_values(game):
    """A value other than the default for each house rule that has a plain default."""
    values = {}
    for key in game.rules:
        if key.kind == "flag":
            values[key.name] = not key.default
        elif key.kind == "choice":
            values[key.name] = next(each for each in key.choices if each != key.default)
        elif isinstance(key.default, int):
            values[key.name] = key.default + (1 if key.default < key.maximum else -1)
    return values


@pytest.mark.parametrize("name", ["fantasy-defense", "long-live-the-queen", "pig"])
def test_each_shipped_game_is_found_and_takes_policy_files(name):
    assert load_game(name).policy_kit


def test_the_declaration_is_consistent(game):
    for parts in (game.policies, game.rules, game.axes, game.metrics, game.cards.columns):
        assert len({part.name for part in parts}) == len(parts)
        assert all(part.meaning for part in parts)
    axes = [axis.name for axis in game.axes]
    assert game.default_policy in [policy.name for policy in game.policies]
    assert game.side in (None, *axes)
    assert len({*game.seats, *axes}) == len(game.seats) + len(axes)
    assert all(len(each.weights) + len(each.options) <= MAX_WEIGHTS for each in game.policies)
    for key in (*game.rules, *(option for each in game.policies for option in each.options)):
        if key.kind == "whole" and key.default is not None:
            assert key.minimum <= key.default <= key.maximum, key.name
        assert key.kind != "choice" or key.default in key.choices, key.name
    assert {key.name for key in game.rules} <= set(game.rules_in_force(match_of(game).setup))


def test_no_declaration_imports_a_slow_library():
    program = (
        "import sys; from balance.games import game_names, load_game\n"
        "for name in game_names(): load_game(name)\n"
        "print(*{'numba', 'pandas', 'matplotlib', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], encoding="utf-8").split() == []


@pytest.mark.parametrize(("name", "policy"), POLICIES)
def test_every_policy_plays_alike_however_the_games_are_split(name, policy):
    game = load_game(name)
    is_slow = any(each.name == policy and each.games for each in game.policies)
    assert_splits_alike(match_of(game, policy), 3 if is_slow else 200)


def test_a_batch_has_what_the_report_reads(game):
    match = match_of(game)
    batch = play(match, 200, first=1000)
    assert (batch.wins.dtype, batch.wins.shape) == (np.uint8, (200,))
    assert set(batch.wins.tolist()) <= {0, 1}
    assert all(array.dtype == np.int64 for array in batch.tally.values())
    assert batch.tally["length"].sum() == 200
    assert 0 <= batch.tally["unfinished"].item() <= 200 - batch.wins.sum()
    assert set(batch.notable) <= set(game.notable)
    assert all(1000 <= number < 1200 for _, number in batch.notable.values())
    totals = Totals(200, int(batch.wins.sum()), batch.tally, batch.notable)
    for metric in game.metrics:
        estimate = metric.measure(totals)
        low, high = estimate.interval
        assert estimate.trials < 2 or low <= estimate.value <= high, metric.name
    json.dumps(game.cell_extras(match.setup, totals), allow_nan=False)


def test_different_seeds_share_no_games(game):
    match = match_of(game)
    engine, players = engine_for(match), players_for(match)
    games = [(seed, number) for seed in (0, 1, 2, 2**63 - 1) for number in (0, 1, 2, 10**10 - 1)]
    told = {json.dumps(engine.replay(players, *each).actions) for each in games}
    assert len(told) == len(games)


def test_a_replay_is_the_game_that_was_played_and_is_json(game):
    match = match_of(game)
    engine, players = engine_for(match), players_for(match)
    for number in range(30):
        batch, replay = engine.play(players, 5, number, 1), engine.replay(players, 5, number)
        assert replay.result["won"] is bool(batch.wins[0])
        assert replay.result["finished"] is not bool(batch.tally["unfinished"].item())
        assert batch.tally["length"][replay.result["length"]] == 1
        assert replay.actions
        assert replay.lines
        json.dumps(asdict(replay), allow_nan=False)


def test_changing_house_rules_compiles_nothing(game):
    usual = added_up([play(match_of(game), 50)])
    with event.install_recorder("numba:compile") as compiles:
        changed = [
            added_up([play(match_of(game, rules={name: value}), 50)])
            for name, value in other_values(game).items()
        ]
    assert not compiles.buffer
    assert any(outcome != usual for outcome in changed)


def test_every_impact_change_plays(game):
    match = match_of(game)
    tweaks = game.tweaks(match.setup)
    assert {tweak.change for tweak in tweaks} == set(game.changes)
    for tweak, copies in tweaks.items():
        batch = play(replace(match, setup=replace(match.setup, tweaks=(tweak,))), 10)
        assert copies > 0, tweak
        assert batch.tally["length"].sum() == 10, tweak


def test_the_kit_offers_legal_options_and_a_memory_for_one_game(game, kit):
    source = COUNTING_POLICY.format(kit=kit.__name__)
    bots = (Bot("counting", source=source, file="counting.py"),) * len(game.seats)
    assert_splits_alike(replace(match_of(game), bots=bots), 50)


def test_an_illegal_choice_or_an_exception_is_a_fault_of_that_seat_and_game(game, kit):
    @numba.njit(kit.CHOOSE)
    def faulty(view, rules, weights, scratch, rng):
        if weights["values"][0] == 0:
            raise ValueError("out of ideas")
        return int(weights["values"][0])

    match = match_of(game)
    engine = engine_for(match)
    for seat in range(len(game.seats)):
        for action in (-1, -(2**62), 2**62, 0):
            players = list(players_for(match))
            players[seat] = Player(faulty, Player.pack([action]), built_in=False)
            for attempt in (engine.replay, lambda *start: engine.play(*start, 5)):
                with pytest.raises(PolicyFault) as fault:
                    attempt(players, 1, 7)
                assert (fault.value.seat, fault.value.game) == (seat, 7)
                assert ("out of ideas" in fault.value.reason) == (action == 0)


def test_a_sweep_with_a_variant_writes_a_report(game, tmp_path):
    rule, value = next(iter(other_values(game).items()))
    study, out = tmp_path / "study.toml", tmp_path / "out"
    text = f'game = "{game.name}"\n[variants.changed]\nrules.{rule} = {json.dumps(value)}\n'
    study.write_text(text, encoding="utf-8")
    balance.sweep(study, games=300, out=out, quiet=True)
    summary = json.loads((out / "summary.json").read_text(encoding="utf-8"))
    assert {cell["variant"] for cell in summary["cells"]} == {"baseline", "changed"}
    assert summary["cells"][0]["wins"] == play(match_of(game), 300).wins.sum()
    assert set(summary["cells"][0]["metrics"]) <= {metric.name for metric in game.metrics}
    assert summary["comparisons"]
    assert game.title in (out / "report.html").read_text(encoding="utf-8")


def test_the_analyzer_names_no_game_race_card_or_tile(game):
    cards = match_of(game).setup.cards
    names = {game.name, game.title, *game.cards.other_names, *(card.name for card in cards)}
    names |= {card.faction for card in cards} - {game.cards.noun}
    spellings = "|".join(r"[\W_]".join(re.findall(r"\w+", name)) for name in names)
    pattern = re.compile(rf"(?<![^\W_])(?:{spellings})s?(?![^\W_])", re.IGNORECASE)
    found = [
        f"{path.name}: {line.strip()}"
        for path in Path(balance.__file__).parent.rglob("*.*")
        if path.suffix in (".py", ".html", ".css", ".js", ".toml")
        for line in path.read_text(encoding="utf-8").splitlines()
        if pattern.search(line.replace("Wall time", ""))
    ]
    assert found == []
