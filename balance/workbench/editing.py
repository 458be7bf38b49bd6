"""Makes the edits that the page asks for, within the limits of a sheet."""

from dataclasses import replace

from balance.inputs.files import refuse_over
from balance.inputs.sheet.grid import MAX_ROWS, too_many_rows
from balance.inputs.sheet.reader import MAX_TEXT_FILE
from balance.workbench.reading import rule_keys
from balance.workbench.versions import Version, as_text, filled
from balance.workbench.web import Sent
from sims.game import Game
from sims.keys import Refusal


def edited(game: Game, version: Version, saved: Version, edit: Sent) -> Version:
    """An edit has any of `add`, `cells`, `remove` and `rules`. Raises `Refusal`."""
    if not game.cards.stand_in and (edit.items("add") or edit.items("remove")):
        raise Refusal(
            f"The {game.cards.noun}s of {game.title} are fixed. Only their values change."
        )
    if len(version.rows) + len(edit.items("add")) > MAX_ROWS:
        raise too_many_rows()
    order = list(version.rows)
    for new in edit.parts("add"):
        row_id, after = new.text("row"), new.text("after")
        if row_id not in order:
            order.insert(order.index(after) + 1 if after in order else len(order), row_id)
    removed = {row.text("row") for row in edit.parts("remove")}
    rows = {row_id: version.rows.get(row_id, {}) for row_id in order if row_id not in removed}
    editable = [c for c in version.columns if game.cards.stand_in or c != game.cards.name.name]
    for cell in edit.parts("cells"):
        if (row_id := cell.text("row")) not in rows:
            raise Refusal("That row is no longer there, so the edit was not made.")
        rows[row_id] = filled({**rows[row_id], cell.choice("column", editable): cell.text("text")})
    rules, keys = dict(version.rules), rule_keys(game)
    for rule in edit.parts("rules"):
        name, text = rule.choice("name", keys), rule.text("text").strip()
        # Typing the printed value back takes the house rule away again.
        is_printed = name == keys[name].name and text == as_text(keys[name].default)
        rules[name] = "" if is_printed and name not in saved.rules else text
    size = sum(len(text) for table in (rules, *rows.values()) for text in table.values())
    refuse_over(size, MAX_TEXT_FILE)
    return replace(version, rows=rows, rules=filled(rules))
