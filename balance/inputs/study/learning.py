"""How much the bots that learn may learn: `learning_games`, a small `--games`, and `precision`."""

import math
from collections.abc import Iterable
from dataclasses import replace

from balance.inputs.problems import Problems
from balance.inputs.toml.document import TomlTable
from balance.inputs.values import tidy
from balance.model import MAX_GAMES, Bot, Study
from sims.estimates import Z95
from sims.game import Game, Learning
from sims.learning.noise import MOST_REPEATS, noise_of, repeats_for

MAX_LEARNING_GAMES = 10**8
QUICK_LOOK = 2_000
"""A `--games` below this asks for a quick look, so the learning is cut short too."""
_PER_GAME = 20
_BARE_START = 20
"""A bot needs a full course divided by this, before it plays any better than a rule of thumb."""

_SHARE_OF_PRECISION = 0.8
"""Of an interval's width, the most that is left to the learning. The games need the rest."""
_ERRORS_IN_TOLERANCE = 5.5
"""A confirmation's interval takes 3 standard errors. The rest is for the games, and for room."""


def learners(game: Game, bots: Iterable[Bot]) -> dict[str, Learning]:
    """By the names that the study gives them."""
    return {bot.name: learning for bot in bots if (learning := bot.learning(game))}


def learners_in(study: Study) -> dict[str, Learning]:
    return learners(study.game, (bot for cell in study.cells for bot in cell.match.bots))


def read_learning(top: TomlTable, study: Study) -> Study:
    """A fine `precision` takes several learnings, which play in turns."""
    games, repeats = top.whole("learning_games", 1, MAX_LEARNING_GAMES, None), 1
    bots = learners_in(study)
    if games and (raw := [name for name, each in bots.items() if games < _fewest(each)]):
        told = (
            f'With learning_games = {games}, "{raw[0]}" hardly starts to learn, and may lose to a '
            f"beginner. Allow {_fewest(bots[raw[0]]):,} or more, unless the game is tiny."
        )
        top.problems.warn("", "", told)
    for name, learning in bots.items() if study.precision else ():
        room = _SHARE_OF_PRECISION * (study.precision or 0) / Z95
        needed = repeats_for(learning, games, room)
        if needed > MOST_REPEATS:
            finest = Z95 * noise_of(learning, games, MOST_REPEATS) / _SHARE_OF_PRECISION
            told = _too_fine(name, "precision", finest, games)
            top.problems.warn(top.file, top.place("precision"), told)
            continue
        # No more than the cells' games could make use of.
        luck = 0.5 / math.sqrt(_games_as_written(top, study, name))
        repeats = max(repeats, min(needed, repeats_for(learning, games, luck)))
    return replace(study, learning_games=games, learnings=repeats)


def _games_as_written(top: TomlTable, study: Study, name: str) -> int:
    """The most that a bot plays in a cell. `--games` has no say, since a replay is not told it."""
    top = replace(top, problems=Problems())  # Any have been recorded already.
    cap = next(each.games for each in study.game.policies if each.name == study.bots[name].base)
    usual = min(top.whole("games", 1, MAX_GAMES, MAX_GAMES), cap or MAX_GAMES)
    entries = {tidy(key): entry for key, entry in top.table("policies").tables()}
    return entries[name].whole("games", 1, MAX_GAMES, usual) if name in entries else usual


def fine_tolerance(study: Study, policy: str, tolerance: float, is_gap: bool) -> str | None:
    """Why tuning cannot confirm a share to this tolerance, if so.

    `is_gap` says that the target is a difference, which has the noise of two learnings.
    """
    seated = (cell.match.bots for cell in study.cells)
    rivals = [bot for first, *others in seated for bot in others if bot != first]
    bots = [study.bots[policy], *rivals] if policy in study.bots else []
    for name, learning in learners(study.game, bots).items():
        noise = noise_of(learning, study.learning_games, MOST_REPEATS) * math.sqrt(1 + is_gap)
        if tolerance < (finest := _ERRORS_IN_TOLERANCE * noise):
            return _too_fine(name, "tolerance", finest, study.learning_games)
    return None


def _too_fine(bot: str, key: str, finest: float, learning_games: int | None) -> str:
    more = "allow more learning_games, " if learning_games else ""
    return (
        f'This {key} is too fine for "{bot}", which plays a little differently each time it '
        f"learns. Even the average of {MOST_REPEATS} learnings would be less sure than that. "
        f"Set {key} = {finest + 0.0005:.3f} or more, {more}or use a bot that does not learn."
    )


def for_quick_look(study: Study, games: int | None) -> Study:
    """With the learning that suits `--games`, and a notice if that is less than the study's."""
    if games is None or games >= QUICK_LOOK:
        return study
    bots = learners_in(study)
    fewer = max([_PER_GAME * games, *map(_fewest, bots.values())])
    if not (cut := [name for name, each in bots.items() if fewer < _usual(study, each)]):
        return study
    side = "number of players" if study.game.side_is_table_size else study.game.side
    each = f" for each {side}" if side else ""
    named = {policy.name: policy.players for policy in study.built_in}
    bot = f"the bot for {named[cut[0]]}" if cut[0] in named else f'"{cut[0]}"'
    notice = (
        f"With --games {games}, {bot} learns from only {fewer:,} games{each}, so it "
        f"plays below its best. For figures to rely on, use --games {QUICK_LOOK} or more."
    )
    return replace(cut_short(study, fewer), warnings=(*study.warnings, notice))


def cut_short(study: Study, games: int) -> Study:
    return replace(study, learning_games=games, learnings=1, learning_cut=True)


def is_cut_short(study: Study, bot: str) -> bool:
    """Whether a bot learns from fewer games than its game would allow, for whatever reason."""
    learning = study.bots[bot].learning(study.game)
    return learning is not None and _usual(study, learning) < learning.games


def _fewest(learning: Learning) -> int:
    return learning.games // _BARE_START


def _usual(study: Study, learning: Learning) -> int:
    return study.learning_games or learning.games
