"""What the engines are measured against. Each trial returns games, or actions, a second."""

import json
import subprocess
import time
from collections.abc import Callable
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path

from tests.fantasy_defense.bots import sensible
from tests.fantasy_defense.sheets import Scenario, stand_in
from tests.long_live_the_queen.reference import play_random

Trial = Callable[[], float]

OPEN_SPIEL = {
    "hanabi": "a card game that its players win or lose together",
    "einstein_wurfelt_nicht": "a duel in which a die picks the piece that acts",
}


class Yardstick:
    """A C program that plays `GAMES SEED` and prints JSON with `games_per_s`."""

    def __init__(self, path: Path, build_folder: Path, seconds: float) -> None:
        self._program = build_folder / "yardstick" if path.suffix == ".c" else path.resolve()
        if path.suffix == ".c":
            gcc = ["gcc", "-O3", "-march=native", path, "-o", self._program, "-lm"]
            subprocess.run(gcc, check=True)
        self._games = 100_000
        self._games = int(self.speed() * seconds)

    def speed(self, copies: int = 1) -> float:
        """Of all the copies together, running at once."""
        command = [self._program, str(self._games), "1"]
        with ExitStack() as stack:
            running = [
                stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
                for _ in range(copies)
            ]
            return sum(json.loads(each.communicate()[0])["games_per_s"] for each in running)


def defense_reference(seconds: float) -> Trial:
    scenario = Scenario(stand_in(), ["elf"], {})
    return _timed(lambda games: sensible.play_games(scenario, games), seconds)


def queen_reference(seconds: float) -> Trial:
    return _timed(play_random, seconds)


def open_spiel(seconds: float) -> dict[str, Trial]:
    """Actions a second under random play, with OpenSpiel's own C++ loop and bots."""
    if not find_spec("pyspiel"):
        return {}
    return {name: lambda name=name: _random_actions(name, seconds) for name in OPEN_SPIEL}


def _random_actions(name: str, seconds: float) -> float:
    import pyspiel

    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    actions, started = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - started) < seconds:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, actions)
        actions += state.move_number()
    return actions / elapsed


def _timed(play: Callable[[int], object], seconds: float) -> Trial:
    def speed(games: int) -> float:
        started = time.perf_counter()
        play(games)
        return games / (time.perf_counter() - started)

    games = max(5, int(speed(5) * seconds))
    return lambda: speed(games)
