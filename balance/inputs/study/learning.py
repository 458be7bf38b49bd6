"""How much the bots that learn may learn: `learning_games`, a small `--games`, and `precision`."""

from collections.abc import Iterable
from dataclasses import replace

from balance.inputs.toml.document import TomlTable
from balance.model import Bot, Study
from sims.estimates import Z95
from sims.game import Game, Learning
from sims.learning.noise import MOST_REPEATS, noise_of, repeats_for

MAX_LEARNING_GAMES = 10**8
QUICK_LOOK = 2_000
"""A `--games` below this asks for a quick look, so the learning is cut short too."""
_PER_GAME, _FEWEST = 20, 500

_SHARE_OF_PRECISION = 0.8
"""Of an interval's width, the most that is left to the learning. The games need the rest."""


def learners(game: Game, bots: Iterable[Bot]) -> dict[str, Learning]:
    """By the names that the study gives them."""
    return {bot.name: learning for bot in bots if (learning := bot.learning(game))}


def learners_in(study: Study) -> dict[str, Learning]:
    return learners(study.game, (bot for cell in study.cells for bot in cell.match.bots))


def read_learning(top: TomlTable, study: Study) -> Study:
    """A fine `precision` takes several learnings, which play in turns."""
    games, repeats = top.whole("learning_games", 1, MAX_LEARNING_GAMES, None), 1
    for name, learning in learners_in(study).items() if study.precision else ():
        room = _SHARE_OF_PRECISION * (study.precision or 0) / Z95
        repeats = max(repeats, repeats_for(learning, games, room))
        if repeats > MOST_REPEATS:
            finest = Z95 * noise_of(learning, games, MOST_REPEATS) / _SHARE_OF_PRECISION
            top.refuse("precision", *too_fine(name, "precision", finest))
            break
    return replace(study, learning_games=games, learnings=repeats)


def too_fine(bot: str, key: str, finest: float) -> tuple[str, str]:
    """The message and the fix."""
    return (
        f'This is too fine for "{bot}", which plays a little differently each time it learns. '
        f"Even the average of {MOST_REPEATS} learnings would be less sure than that.",
        f"Set {key} = {finest + 0.0005:.3f} or more, or use a bot that does not learn.",
    )


def for_quick_look(study: Study, games: int | None) -> Study:
    """With the learning that suits `--games`, and a notice if that is less than the study's."""
    if games is None or games >= QUICK_LOOK:
        return study
    fewer = max(_FEWEST, _PER_GAME * games)
    if not (cut := [n for n, one in learners_in(study).items() if fewer < _usual(study, one)]):
        return study
    notice = (
        f'With --games {games}, "{cut[0]}" learns from only {fewer:,} games, so it plays below '
        f"its best. For figures to rely on, use --games {QUICK_LOOK} or more."
    )
    return replace(cut_short(study, fewer), warnings=(*study.warnings, notice))


def cut_short(study: Study, games: int) -> Study:
    return replace(study, learning_games=games, learnings=1, learning_cut=True)


def _usual(study: Study, learning: Learning) -> int:
    return study.learning_games or learning.games
