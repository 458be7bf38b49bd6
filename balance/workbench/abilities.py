"""Helps with typing an ability: completes its words, says it back, and finds a mistake in it."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from balance.model import Study
from balance.workbench.figures import Data
from balance.workbench.reading import Reading, read_version
from balance.workbench.versions import Row, filled
from sims.cards import Card
from sims.game import Game
from sims.keys import Refusal, Value

_MARKED = re.compile(r'In "…?(.*?)»(.*?)…?«', re.DOTALL)


def said_back(game: Game, reading: Reading) -> Data:
    """In standard words: the text of each row, and of each house rule."""
    if not (language := game.cards.language) or not reading.study:
        return {"rows": {}, "rules": {}}
    cards = [card for _, card in reading.cards]
    said = list(language.said_back(cards, {}))
    rows, place = {}, 0
    for row, card in reading.cards:
        is_next = place < len(said) and said[place][:2] == (card.faction, card.name)
        if is_next and card.text(language.column):
            rows[row], place = list(said[place][2]), place + 1
    prose = {key.name for key in game.rules if key.is_prose}
    rules = {
        name: _rule_sentences(game, cards, {name: text}, skipped=len(said))
        for name, text in reading.study.cells[0].match.setup.rules.items()
        if name.rpartition(".")[2] in prose
    }
    return {"rows": rows, "rules": rules}


def _rule_sentences(
    game: Game, cards: Sequence[Card], rules: Mapping[str, Value], skipped: int
) -> list[str]:
    """House rules are said after the cards, whose names they may use."""
    assert game.cards.language
    with suppress(Refusal):
        said = list(game.cards.language.said_back(cards, rules))[skipped:]
        return [sentence for _, _, sentences in said for sentence in sentences]
    return []


def completions(game: Game, good: Reading, typed: str) -> Data:
    """`typed` is the text before the caret. Each offer replaces as many characters as it says."""
    language = game.cards.language
    if language is None:
        return {"offers": []}
    return {"offers": language.complete([card for _, card in good.cards], typed)}


def tried(saved: Study, good: Reading, bots: Sequence[str], place: Data, text: str) -> Data:
    """What a text would mean in a `rule`, or in a `row` with these `cells`.

    It is tried in the last version that could be played, so that no other mistake hides this one.
    """
    version, language = good.version, saved.game.cards.language
    rule, row = place.get("rule", ""), place.get("row", "")
    if language is None:
        return {"said": [], "mistake": ""}
    if rule:
        version = replace(version, rules=filled({**version.rules, rule: text.strip()}))
    else:
        cells: Row = filled({**place["cells"], language.column: text})
        version = replace(version, rows={**version.rows, row: cells})
    reading = read_version(saved, version, bots)
    errors = [mark for mark in reading.marks if not mark.warning]
    own = [m for m in errors if (m.rule == rule if rule else m.column == language.column)]
    if own:
        return {"said": [], "mistake": own[0].message, "span": _span(text, own[0].message)}
    said = said_back(saved.game, reading)
    found = said["rules"].get(rule) if rule else said["rows"].get(row)
    return {"said": found or [], "mistake": "", "waits_for": errors[0].message if errors else ""}


def _span(text: str, message: str) -> tuple[int, int] | None:
    """Where the part that a message marks with » and « stands in the text, in UTF-16 units."""
    if not (marked := _MARKED.search(message)) or not marked[2]:
        return None
    before, part = (r"\s*".join(map(re.escape, each.split())) for each in marked.groups())
    found = re.search(rf"{before}\s*({part})", text) or re.search(f"({part})", text)
    if not found:
        return None
    start, end = (len(text[:at].encode("utf-16-le")) // 2 for at in found.span(1))
    return start, end
