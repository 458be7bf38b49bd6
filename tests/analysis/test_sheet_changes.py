"""What differs between two sheets, and which games measure each difference."""

from balance.analysis.sheet_changes import TOTAL, comparing
from balance.games import load_game
from balance.inputs.sheet.reader import sheet_from_bytes
from balance.inputs.study.reader import study_from_mapping

OLD = """name,faction,type,count,strength,damage,side,effect
Pixie,elf,character,4,1,,,round_down
Sentry,elf,character,3,2,,,
Sentry,human,character,3,2,,,
Knight,human,character,3,10,,,
Goblin,orc,blue,1,10,2,left,
Goblin,orc,blue,1,10,2,right,
Wall,wall,,3,0,,,
"""


def compared(new: str, old: str = OLD):
    game = load_game("fantasy-defense")
    sheets = (sheet_from_bytes(text.encode(), "cards.csv", game) for text in (old, new))
    study, sheets = comparing(
        *(study_from_mapping({"game": game.name, "sheet": s}) for s in sheets)
    )
    return study, {(each.faction, each.card): each for each in sheets.changes}


def races_in(study, variant):
    return [cell.settings["race"] for cell in study.cells if cell.variant == variant]


def test_order_case_and_language_are_not_changes():
    header, *rows = OLD.replace("Knight", "KNIGHT").replace("Pixie", "픽시").splitlines()
    study, changes = compared("\n".join([header, *reversed(rows)]))
    assert changes == {}
    assert {cell.variant for cell in study.cells} == {"baseline", TOTAL}


def test_a_single_change_is_the_total_and_is_not_played_twice():
    study, changes = compared(OLD.replace("character,4,1", "character,3,2"))
    pixie = changes["elf", "Pixie"]
    assert pixie.columns == (("count", 4, 3), ("strength", 1, 2))
    assert (pixie.old_rows, pixie.new_rows, pixie.variant) == ((2,), (2,), TOTAL)
    assert len(study.cells) == 4


def test_only_the_row_that_differs_is_named_where_a_card_has_several():
    _, changes = compared(OLD.replace("10,2,right", "10,3,right"))
    goblin = changes["orc", "Goblin"]
    assert (goblin.description, goblin.new_rows) == ("damage 2 → 3", (7,))
    _, changes = compared(OLD + "Goblin,orc,red,1,20,2,left,")
    assert changes["orc", "Goblin"].description == "1 row added"


def test_a_renamed_card_is_one_change():
    _, changes = compared(OLD.replace("Knight", "Rider"))
    assert [each.description for each in changes.values()] == ["name Knight → Rider"]


def test_each_change_is_played_alone_with_the_sides_that_it_can_touch():
    study, changes = compared(OLD.replace(",3,2,,,", ",3,5,,,").replace("wall,,3", "wall,,4"))
    played = {each.variant: races_in(study, each.variant) for each in changes.values()}
    assert played == {
        "elf/Sentry changed": ["elf"],
        "human/Sentry changed": ["human"],
        "Wall changed": ["elf", "human"],
    }
    [cell] = (cell for cell in study.cells if cell.variant == "elf/Sentry changed")
    before = study.cells[0].match.setup.cards
    assert [(c.faction, c.name) for c in cell.match.setup.cards if c not in before] == [
        ("elf", "Sentry")
    ]
    assert len(cell.match.setup.cards) == len(before)


def test_a_change_that_leaves_no_game_by_itself_is_listed_but_not_played():
    _, changes = compared(OLD.replace("Wall,wall,,3,0", "Tower,wall,,2,2"))
    assert {each.kind: each.variant for each in changes.values()} == {
        "added": "Tower added",
        "removed": None,
    }


def test_a_side_in_only_one_sheet_is_played_there():
    study, changes = compared(OLD.replace("human", "dwarf"))
    assert races_in(study, "baseline") == ["elf", "human"]
    assert races_in(study, TOTAL) == ["dwarf", "elf"]
    assert changes["dwarf", "Knight"].variant is None
