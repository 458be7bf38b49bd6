"""How well do the bots play games that are one plain file?

    python -m benchmarks.plain_strength [template] [pig] [tic-tac-toe] [queen] [market]

Each game is learned as in a study, with seed 1, and played on seed 2. Exits 1 on a missed target.
"""

import random
import sys
import time
from functools import cache

import numba
import numpy as np

from benchmarks.measure import Targets
from sims.estimates import Z95, Share
from sims.tabletop.play import loop
from sims.tabletop.rules import words
from tests.tabletop import games
from tests.tabletop.games import RANDOM, Loaded, loaded, losses

SEED, GOAL, LONGER = 2, 100, 100_000


def learned(game: Loaded) -> None:
    game.engine()
    game.bot("skilled", 16)
    started = time.process_time()
    game.bot("skilled")
    print(f"{game.game.title}: learned in {time.process_time() - started:.0f} CPU seconds")


def told(title: str, share: Share) -> float:
    low, high = share.interval
    print(f"  {title}: {share.value:.1%} ({low:.1%} to {high:.1%}) of {share.trials:,}", flush=True)
    return share.value


def match(game: Loaded, ours: str, theirs: str, count: int) -> float:
    players = [RANDOM if name == "random" else game.bot(name) for name in (ours, theirs)]
    engine, started = game.engine(), time.process_time()
    wins = engine.play(players, SEED, 0, count).wins
    speed = count / (time.process_time() - started)
    return told(f"{ours} against {theirs}, {speed:,.0f} games/s", Share(int(wins.sum()), count))


def ladder(game: Loaded, count: int, for_expert: int) -> float:
    learned(game)
    share = match(game, "skilled", "random", count)
    match(game, "novice", "random", count)
    match(game, "skilled", "novice", count)
    match(game, "expert", "skilled", for_expert)
    return share


@numba.njit
def solved_pig() -> tuple[np.ndarray, float]:
    """What rolling gains over holding, by the two scores and the risk; and the starter's chance."""
    wins, gains = np.ones((GOAL, GOAL, GOAL + 6)), np.zeros((GOAL, GOAL, GOAL))
    for total in range(2 * GOAL - 2, -1, -1):
        for _ in range(60):  # Turns that score nothing lead back to the same total.
            for mine in range(max(0, total - GOAL + 1), min(GOAL, total + 1)):
                theirs = total - mine
                for risk in range(GOAL - mine - 1, -1, -1):
                    roll = (
                        1 - wins[theirs, mine, 0] + wins[mine, theirs, risk + 2 : risk + 7].sum()
                    ) / 6
                    hold = 1 - wins[theirs, mine + risk, 0]
                    wins[mine, theirs, risk] = max(roll, hold)
                    gains[mine, theirs, risk] = roll - hold
    return gains, wins[0, 0, 0]


def pig_against_the_optimum(count: int) -> float:
    """With six guesses `skilled` weighs each face once, so the scores alone decide its choice.

    The optimum would win half. What each of `skilled`'s mistakes gives away is known exactly, so
    taking those from a half gives its win rate with far less luck than counting wins does.
    """
    game = loaded(games.PIG)
    learned(game)
    engine, skilled, (gains, starter) = game.engine(), [game.bot("skilled")], solved_pig()
    print(f"  between optimal players the starter wins {starter:.2%}")
    at = {name: field.address for name, field in engine.laid.layout.fields.items()}

    @cache
    def skilled_rolls(seat: int, mine: int, theirs: int, risk: int) -> bool:
        t = list(engine.laid.words)
        t[words.TURN], t[at["seat"]], t[at["at_risk"]] = seat, seat, risk
        t[at["score"] + seat], t[at["score"] + 1 - seat] = mine, theirs
        return not engine.run(loop.CHOOSE, skilled, 1, np.zeros(1, np.int64), t).moves[0]

    dice, won, given_away = random.Random(SEED), 0, np.zeros(count)
    for number in range(count):
        scores, seat, risk = [0, 0], 0, 0
        while scores[seat] + risk < GOAL:
            position = scores[seat], scores[1 - seat], risk
            best = gains[position] > 0
            rolling = skilled_rolls(seat, *position) if seat == number % 2 else best
            given_away[number] += abs(gains[position]) * (rolling != best)
            if rolling and (die := dice.randint(1, 6)) > 1:
                risk += die
            else:
                scores[seat] += 0 if rolling else risk
                seat, risk = 1 - seat, 0
        won += seat == number % 2
    told("skilled against the optimum, by counting wins", Share(won, count))
    rate, margin = 0.5 - given_away.mean(), Z95 * given_away.std() / count**0.5
    print(f"  and by its mistakes: {rate:.2%} ({rate - margin:.2%} to {rate + margin:.2%})")
    return float(rate - margin)


def tic_tac_toe_losses() -> int:
    game = loaded(games.TIC_TAC_TOE)
    learned(game)
    rivals = {
        "random": RANDOM,
        **{name: game.bot(name) for name in ("novice", "skilled", "expert")},
    }
    engine, expert = game.engine(), game.bot("expert")
    lost = {name: losses(engine.play([expert, bot], SEED, 0, 1000)) for name, bot in rivals.items()}
    print(f"  expert's losses in 1,000 games against each: {lost}")
    return sum(lost.values())


def main(names: list[str]) -> int:
    targets = Targets()
    if "template" in names:
        targets.at_least("The template", ladder(game := loaded(games.TEMPLATE), 8_000, 8_000), 0.75)
        wins = (
            game.engine()
            .play([game.bot("skilled", LONGER), game.bot("skilled")], SEED, 0, 8_000)
            .wins
        )
        told(f"skilled after {LONGER:,} games against skilled", Share(int(wins.sum()), len(wins)))
    if "pig" in names:
        targets.at_least("Pig", pig_against_the_optimum(10_000), 0.48)
    if "tic-tac-toe" in names:
        targets.check("expert never loses tic-tac-toe", tic_tac_toe_losses() == 0)
    if "queen" in names:
        targets.at_least("The plain Queen", ladder(loaded(games.QUEEN), 2_000, 500), 0.9)
    if "market" in names:
        ladder(loaded(games.MARKET), 2_000, 500)
    return targets.exit_code


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or ["template", "pig", "tic-tac-toe", "queen", "market"]))
