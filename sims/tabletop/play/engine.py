"""A game file's `Engine`, and its self-play."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from sims.engine import WEIGHTS, Batch, Player, Replay, Setup
from sims.kernel import dtype_of, new
from sims.learning.inputs import Inputs
from sims.learning.log import Log, new_log
from sims.learning.network import Network, with_network
from sims.tabletop.bots import catalogue
from sims.tabletop.bots.inputs import Plan
from sims.tabletop.bots.search import Desk, Node
from sims.tabletop.file.faults import Flaw, RulesFault
from sims.tabletop.file.script import LARGEST, Script
from sims.tabletop.play import loop
from sims.tabletop.play.narrate import Narrator
from sims.tabletop.play.stepping import FileGameTable
from sims.tabletop.rules import words as w
from sims.tabletop.rules.layout import Laid, length_of, score_of
from sims.tabletop.translate.compiling import PlainRules, compiled_rules
from sims.tabletop.translate.program import translation_of

RANDOM = Player(catalogue.RANDOM, Player.pack([]))
_SURVEY_GAMES = 40
_LONGEST = 100_000
_NO_LOG = new_log(0)


class Played(NamedTuple):
    outcomes: NDArray[np.int64]
    cards: NDArray[np.uint8]
    moves: NDArray[np.int64]
    run: loop.Run


class Engine:
    """With `plain`, the file runs as ordinary Python even if it can be compiled."""

    def __init__(self, script: Script, setup: Setup, plain: bool = False) -> None:
        translation = translation_of(script)
        self.laid = Laid(
            script, setup, ("",) if isinstance(translation, Flaw) else translation.texts
        )
        self._sites = () if isinstance(translation, Flaw) else translation.sites
        self._compiled = None if plain else compiled_rules(script)
        self._words = np.array(self.laid.words, np.int64)

    def play(self, players: Sequence[Player], seed: int, first: int, count: int) -> Batch:
        played = self.run(loop.PLAY, players, count, seed=seed, first=first)
        winners, lengths, scores = played.outcomes.T
        seats, everyone = self.laid.players, self.laid.words[w.EVERYONE]
        ours = everyone if self.laid.script.team else 1 << (first + np.arange(count)) % seats
        wins, unfinished = winners == ours, winners == w.GOING_ON
        used = played.cards.astype(bool)
        tally = {
            "unfinished": unfinished.sum(),
            "length": np.bincount(np.clip(lengths, 0, _LONGEST)),
            "seat_wins": [(winners == 1 << seat).sum() for seat in range(seats)],
            "played": np.stack([used[~wins].sum(axis=0), used[wins].sum(axis=0)], axis=1),
            "score": [scores.sum(), *(part.sum() for part in divmod(scores**2, LARGEST))],
        }
        return Batch(wins.astype(np.uint8), {k: np.array(v, np.int64) for k, v in tally.items()})

    def replay(self, players: Sequence[Player], seed: int, number: int) -> Replay:
        """The bots choose as in `play`, and their moves are then made in ordinary Python."""
        moves, failure = np.full(self.laid.max_moves, -1, np.int64), None
        try:
            self.run(loop.PLAY, players, 1, moves, seed=seed, first=number)
        except RulesFault as fault:
            failure = fault
        narrator = Narrator(self.laid)
        try:
            narrator.start(seed, number)
            for move in moves[moves >= 0].tolist():
                narrator.make(move)
        except Flaw as flaw:
            failure = RulesFault(number, flaw.told(self.laid.script.file))
        if failure:
            failure.add_note("\n".join(narrator.lines()))
            raise failure
        return narrator.replay()

    def table(
        self, players: Sequence[Player], seed: int, number: int, held: Sequence[Sequence[str]] = ()
    ) -> FileGameTable:
        def choice(words: Sequence[int]) -> int:
            return int(self.run(loop.CHOOSE, players, 1, np.zeros(1, np.int64), words).moves[0])

        def play_out(words: Sequence[int], viewer: int, games: int) -> int:
            played = self.run(loop.PLAY_OUT, players, games, table=words, viewer=viewer)
            return int((played.outcomes[:, loop.WINNERS] == words[w.OUR_SIDE]).sum())

        return FileGameTable(self.laid, seed, number, choice, play_out)

    @cached_property
    def survey(self) -> tuple[Plan, float]:
        """From some random games: the network's plan, and the choices in a game."""
        notes = np.zeros((len(self._words), 2), np.int64)
        played = self.run(loop.SURVEY, [RANDOM], _SURVEY_GAMES, notes=notes.ctypes.data)
        return Plan(self.laid, *notes.T.tolist()), played.run["choices"] / _SURVEY_GAMES

    def run(
        self,
        task: int,
        players: Sequence[Player],
        games: int,
        moves: NDArray[np.int64] | None = None,
        table: Sequence[int] | None = None,
        log: Log = _NO_LOG,
        **settings: float,
    ) -> Played:
        """Raises `RulesFault`. `settings` are fields of `loop.Run`."""
        laid, run, desk = self.laid, new(loop.Run), new(Desk)
        bots = np.array([_numbers(players[0]), _numbers(players[-1])], WEIGHTS)
        start = self._words if table is None else np.array(table, np.int64)
        tables = np.empty((4, len(start) + w.MOST_MOVES * w.MOVE_SIZE), np.int64)
        tables[:, : len(start)] = start
        inputs = np.empty(2 * len(start), np.int64)
        desk["real"], desk["known"], desk["guess"], desk["trial"] = (t.ctypes.data for t in tables)
        desk["inputs"] = inputs.ctypes.data
        if bots["values"][:, 0].min() < 1:
            desk["plan"] = self.survey[0].words.ctypes.data
        nodes = np.empty(int(bots["values"][:, 2].max()) + 2 * w.MOST_MOVES, dtype_of(Node))
        run["task"], run["start"], run["is_changed"] = task, start.ctypes.data, laid.is_changed
        run["length_at"] = length_of(laid.script)[1]
        run["score_at"], run["score_step"] = score_of(laid.script) or (0, 0)
        for name, value in {"max_moves": laid.max_moves, **settings}.items():
            cast(Any, run)[name] = value
        outcomes = np.zeros((games, loop.OUTCOME_SIZE), np.int64)
        cards = np.zeros((games, len(laid.setup.cards)), np.uint8)
        moves = np.zeros(0, np.int64) if moves is None else moves

        def attempt(rules: Any) -> None:
            loop.play(rules, run, desk, nodes, bots, outcomes, cards, moves, log)

        plain = None if self._compiled else PlainRules(laid)
        try:
            attempt(self._compiled or plain)
        except Exception as error:
            number, is_real = int(run["game"]), task == loop.PLAY
            if site := tables[:, w.TOO_LARGE].max():
                message = "A number passes 18 digits here, which is more than a game can hold."
                large = Flaw(self._sites[site - 1], message, "Keep it smaller, with min or %.")
                raise RulesFault(number if is_real else -1, large.told(laid.script.file)) from None
            if plain is None:  # The same game again, in a way that can tell what went wrong.
                plain, run["first"], outcomes = PlainRules(laid), number, outcomes[:1]
                try:
                    attempt(plain)
                except Exception:
                    plain.error = plain.error or error
            if not isinstance(flaw := plain.error, Flaw):
                raise flaw or error from None
            reason = flaw.told(laid.script.file) + plain.circumstance(desk["real"])
            raise RulesFault(number if is_real else -1, reason) from None
        return Played(outcomes, cards, moves, run)


def _numbers(player: Player) -> np.void:
    """The search's three numbers, in the place of a policy's options."""
    weights = player.weights.copy()
    options = iter(player.weights["values"])
    weights["values"][:3] = [next(options) if each is None else each for each in player.choose]
    return weights


class Practice:
    """Every seat plays as `skilled`, with a few moves at random."""

    _EXPLORED = 2.5
    """Moves in a game."""

    def __init__(self, script: Script, setup: Setup, plain: bool = False) -> None:
        self._engine = Engine(script, setup, plain)
        plan, choices = self._engine.survey
        self.inputs: Inputs = plan.inputs()
        self._exploring = min(0.2, max(0.02, self._EXPLORED / max(1, choices)))

    def play(self, network: Network, seed: int, first: int, count: int, log: Log) -> float:
        """No fixed bot can tell when an unknown game has been learned, so the measure of skill
        that this returns keeps rising, and every course plays all of its games."""
        skilled = with_network(Player(catalogue.SKILLED, Player.pack([])), network)
        self._engine.run(
            loop.PRACTISE,
            [skilled],
            count,
            log=log,
            seed=seed,
            first=first,
            exploring=self._exploring,
        )
        return first.bit_length() / 64
