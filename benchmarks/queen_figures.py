"""Long Live the Queen's figures under random play, and its ladder of bots.

python -m benchmarks.queen_figures [SCALE]

A scale of 0.01 plays a hundredth of the games, and judges nothing.
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from sims.engine import Player
from sims.estimates import Mean
from sims.long_live_the_queen.report import metrics
from sims.long_live_the_queen.sheet.tiles import BY_TOKENS
from tests.long_live_the_queen.playing import play, player, skilled

SEED = 2024
"""Not one that the bots were trained on."""
# Each rung, the one below it, the games to play and the least share to win.
LADDER = (
    ("novice", "random", 100_000, 0.55),
    ("greedy", "random", 100_000, 0.85),
    ("greedy", "novice", 100_000, 0.55),
    ("skilled", "greedy", 100_000, 0.60),
    ("expert", "greedy", 4_000, 0.55),
    ("expert", "skilled", 4_000, 0.50),
)


def figures_hold(scale: float) -> bool:
    """The expected values are those of an independent program in C."""
    totals = play(player("random"), player("random"), round(2_000_000 * scale), seed=SEED)
    rows = (
        ("first player wins, %", 100 * metrics.first_player_wins(totals).value, 50.3, 0.2),
        ("ended by tokens, %", 100 * metrics.won_by(totals, BY_TOKENS).value, 52.8, 0.2),
        ("turns", Mean.of_histogram(totals.tally["length"]).value, 29.8, 0.1),
    )
    for name, value, expected, margin in rows:
        print(f"{name:22} {value:6.2f}   expected {expected} ± {margin}")
    return all(abs(value - expected) <= margin for _, value, expected, margin in rows)


def ladder_holds(scale: float) -> bool:
    def fully_learned(name: str) -> Player:
        return skilled(None) if name == "skilled" else player(name)

    duels = [(*map(fully_learned, pair), round(games * scale)) for *pair, games, _ in LADDER]
    with ThreadPoolExecutor() as pool:
        rates = list(pool.map(lambda duel: play(*duel, seed=SEED).win_rate, duels))
    for (ours, theirs, _, least), rate in zip(LADDER, rates, strict=True):
        low, high = rate.interval
        print(f"{ours} v {theirs}: {rate.value:.1%} ({low:.1%} to {high:.1%}); needs {least:.0%}")
    return all(rate.value >= rung[-1] for rung, rate in zip(LADDER, rates, strict=True))


def speed_holds(scale: float) -> bool:
    """`skilled` is to play at a tenth of `greedy`'s speed or more."""

    def seconds(bot: Player) -> float:
        started = time.process_time()
        play(bot, bot, round(20_000 * scale), seed=SEED)
        return time.process_time() - started

    ratio = median(seconds(player("greedy")) / seconds(skilled(None)) for _ in range(5))
    print(f"skilled plays at {ratio:.2f} of greedy's speed; needs 0.10")
    return ratio >= 0.1


if __name__ == "__main__":
    scale = float(sys.argv[1]) if len(sys.argv) > 1 else 1.0
    held = [figures_hold(scale), ladder_holds(scale), speed_holds(scale)]
    sys.exit(0 if all(held) or scale < 1 else "A figure is outside its target.")
