"""Small studies to open in the workbench."""

import json

SHEET = """\
Art,Card,Race,Type,Qty,Power,damage,side,effect,Notes
a1.png,Captain,human,starter,1,10,,,,"first, and best"
a2.png,Militia,human,character,8,4,,,,
a3.png,Knight,human,character,6,8,,,,reprint
a4.png,Scout,human,character,4,2,,,draw 1,
b1.png,Grunt,orc,blue,3,14,4,left,,
b2.png,Ogre,orc,red,3,20,6,right,,
c1.png,Tower,wall,,4,1,,,,
"""
KNIGHT, MILITIA = "human/Knight#1", "human/Militia#1"


def small_study(folder, policy="greedy", games=400, top="", tables="", sheet=SHEET, name="study"):
    (folder / "cards.csv").write_text(sheet, encoding="utf-8")
    path = folder / f"{name}.toml"
    path.write_text(
        f'game = "fantasy-defense"\nsheet = "cards.csv"\ngames = {games}\n{top}\n'
        f"[rules]\nmorale = 9\n[sweep]\npolicy = {json.dumps(policy)}\n{tables}",
        encoding="utf-8",
    )
    return path


def study_of(folder, game, policy="greedy"):
    path = folder / "study.toml"
    path.write_text(f'game = "{game}"\ngames = 400\n[sweep]\npolicy = "{policy}"\n', "utf-8")
    return path


def change_on_disk(served, path, old, new):
    """As a spreadsheet saves: a new file takes the old one's place."""
    before = served.news("desk")
    path.with_suffix(".tmp").write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    path.with_suffix(".tmp").replace(path)
    return served.wait_for(
        "desk", lambda d: d["revision"] > before["revision"] or d["troubles"] != before["troubles"]
    )


def rows(desk):
    return dict(desk["version"]["rows"])


def errors(desk):
    return [mark for mark in desk["marks"] if not mark["warning"]]
