"""Digests and playthroughs that show any change of play as a diff.

After a change of play that was meant, `python -m tests.release.pins BOT...` records them anew.
"""

import hashlib
import json
import sys
from pathlib import Path

import numpy as np

from balance.games import load_game
from balance.inputs.study.reader import study_from_mapping
from balance.play.players import engine_for, players_for
from sims.learning.players import learned_player

HERE = Path(__file__).parent
DIGESTS = HERE / "pins.json"
SEED = 20_260_101

DEFENSE, QUEEN = "fantasy-defense", "long-live-the-queen"
GAMES = {"random": 2000, "novice": 2000, "greedy": 2000, "skilled": 60, "expert": 12}
LEARNING_GAMES = 200
TOO_SLOW = {("dwarves-coop", "skilled"), ("dwarves-coop", "expert")}

_DEFENSE_HOUSE_RULES = {
    "mulligans": 1,
    "moves": 2,
    "ring": True,
    "kill_morale": 1,
    "reshuffle": True,
    "casualties": 2,
    "hero_moves_first": True,
    "shield_stops_boss": True,
    "morale": 30,
}
_WRITTEN = {
    "game": DEFENSE,
    "sheet": "written.csv",
    "rules": {
        "text": "At the end of the round: you may lose 1 morale to look at the next 2 orcs. "
        "Action: if d6 is 4 or more, draw a card, otherwise lose 1 morale."
    },
}
SET_UPS = {
    "humans": {"game": DEFENSE, "sweep": {"race": "human"}},
    "elves": {"game": DEFENSE, "sweep": {"race": "elf"}},
    "coop": {"game": DEFENSE, "sweep": {"race": "human+elf"}},
    "elves-house-rules": {"game": DEFENSE, "sweep": {"race": "elf"}, "rules": _DEFENSE_HOUSE_RULES},
    "coop-house-rules": {
        "game": DEFENSE,
        "sweep": {"race": "elf+human"},
        "rules": _DEFENSE_HOUSE_RULES,
    },
    "dwarves": {**_WRITTEN, "sweep": {"race": "dwarf"}},
    "dwarves-coop": {**_WRITTEN, "sweep": {"race": "dwarf+elf"}},
    "queen": {"game": QUEEN},
    "queen-house-rules": {"game": QUEEN, "rules": {"second_player_tokens": 1, "tokens_to_win": 4}},
}
PLAYTHROUGHS = [
    *(("humans", "greedy"), ("humans", "random"), ("elves", "novice"), ("elves", "random")),
    *(("coop", "greedy"), ("coop-house-rules", "random"), ("queen", "novice")),
    *(("queen-house-rules", "greedy"), ("dwarves", "greedy")),
]


def _seated(set_up, bot):
    study = SET_UPS[set_up]
    study = {**study, "sweep": {**study.get("sweep", {}), "policy": bot}}
    match = study_from_mapping(study, HERE).cells[0].match
    policy = next(each for each in load_game(match.game).policies if each.name == bot)
    if policy.learning:
        player = learned_player(policy, match.setup, games=LEARNING_GAMES)
        return engine_for(match), [player] * len(match.bots)
    return engine_for(match), players_for(match)


def digest(set_up, bot):
    """Of who won each game, and of the lengths too, since `random` wins next to none."""
    engine, players = _seated(set_up, bot)
    batch = engine.play(players, SEED, 0, GAMES[bot])
    lengths = np.trim_zeros(batch.tally["length"], "b").tolist()
    bits = hashlib.sha256(batch.wins.tobytes() + repr(lengths).encode()).hexdigest()[:16]
    return f"{bits}, {int(batch.wins.sum())} wins of {GAMES[bot]}"


def playthrough(set_up, bot):
    engine, players = _seated(set_up, bot)
    return "\n".join(_as_text(engine.replay(players, SEED, number)) for number in range(2))


def _as_text(replay):
    """A line for each action, with what it changed. The wording of a replay is left out."""
    lines, before = [], {}
    for part in (replay.setup, *replay.actions, replay.result):
        now = dict(_leaves({key: part[key] for key in part if key not in ("text", "events")}))
        changed = {key: value for key, value in now.items() if before.get(key) != value}
        chosen = {key: now[key] for key in ("action", "kind", "card", "wall") if now.get(key)}
        lines.append("; ".join(f"{key} = {value}" for key, value in (chosen | changed).items()))
        before |= now
    return "\n".join(lines) + "\n"


def playthrough_file(set_up, bot):
    return HERE / "playthroughs" / f"{set_up}-{bot}.txt"


def _leaves(data, path=""):
    if isinstance(data, list) and data and isinstance(data[0], dict):
        data = dict(enumerate(data, 1))
    if isinstance(data, dict):
        for key, value in data.items():
            yield from _leaves(value, "" if key == "state" else f"{path}.{key}".lstrip("."))
    else:
        yield path, data


def record(bots):
    digests = json.loads(DIGESTS.read_bytes()) if DIGESTS.exists() else {}
    for set_up in SET_UPS:
        for bot in bots:
            if (set_up, bot) in TOO_SLOW:
                continue
            digests.setdefault(set_up, {})[bot] = digest(set_up, bot)
            if (set_up, bot) in PLAYTHROUGHS:
                playthrough_file(set_up, bot).write_bytes(playthrough(set_up, bot).encode())
    DIGESTS.write_bytes(json.dumps(digests, indent=2).encode() + b"\n")


if __name__ == "__main__":
    record(sys.argv[1:])
