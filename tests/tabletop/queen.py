"""The plain Queen's figures under random play, beside the built-in game's."""

import math

import numpy as np

from balance.inputs.study.reader import study_from_mapping
from balance.play.players import engine_for, players_for
from sims.long_live_the_queen.sheet.tiles import BY_PRINCESS
from sims.tabletop.play import loop
from tests.tabletop.games import QUEEN, RANDOM, Loaded, mean_length

HOUSE_RULES = {
    "tokens_to_win": 2,
    "supply": 4,
    "repositions": 2,
    "second_player_tokens": 1,
    "interrupt": False,
    "reveal_first": True,
    "ties_cancel": False,
    "princess_self_flip": True,
}


def differences(rules, games):
    """Each figure's title, its two values, and the standard error of their difference."""
    study = {"game": "long-live-the-queen", "rules": rules, "sweep": {"policy": "random"}}
    match = study_from_mapping(study).cells[0].match
    built_in = engine_for(match).play(players_for(match), 1, 0, games)
    engine = Loaded(QUEEN, rules=rules).engine()
    plain = engine.play([RANDOM], 1, 0, games)
    lengths = built_in.tally["length"]
    spread = np.repeat(range(len(lengths)), lengths).std()
    yield "turns", mean_length(plain), mean_length(built_in), spread * math.sqrt(2 / games)
    endings = built_in.tally["endings"]
    shares = {
        "first player's wins": (plain.tally["seat_wins"][0], endings.trace().sum()),
        "over within 10 turns": (plain.tally["length"][:11].sum(), lengths[:11].sum()),
        "over within 40 turns": (plain.tally["length"][:41].sum(), lengths[:41].sum()),
        "wins by the Princess": (_by_princess(engine, games), endings[..., BY_PRINCESS].sum()),
    }
    for title, (ours, theirs) in shares.items():
        error = math.sqrt(2 * theirs / games * (1 - theirs / games) / games)
        yield title, ours / games, theirs / games, error


def _by_princess(engine, games):
    """The same games again, with the file's own note of that in the place of their length."""
    noted = engine.laid.layout.fields["princess_fell"].address
    played = engine.run(loop.PLAY, [RANDOM], games, seed=1, length_at=noted)
    return played.outcomes[:, loop.LENGTH].sum()
