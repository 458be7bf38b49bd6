"""Studies that keep the workbench's own work small."""

import json

DEFENSE, QUEEN = "fantasy-defense", "long-live-the-queen"


def study_in(folder, game, more="", **sweep):
    swept = (f"{key} = {json.dumps(value)}" for key, value in {"policy": "greedy", **sweep}.items())
    path = folder / "study.toml"
    lines = [f'game = "{game}"', "games = 20", more, "[sweep]", *swept]
    path.write_text("\n".join(lines), encoding="utf-8")
    return path
