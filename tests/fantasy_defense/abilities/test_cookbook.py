"""Every example in docs/abilities.md and docs/ability-words.md is played, and does something."""

import re
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from balance.inputs.study.reader import study_from_mapping
from sims.fantasy_defense.abilities.reading import HOUSE_RULES
from sims.fantasy_defense.abilities.tree import Lasting
from sims.fantasy_defense.play.engine import Engine
from sims.fantasy_defense.sheet.lineup import ability_index
from sims.keys import Refusal
from tests.fantasy_defense.abilities.box import read
from tests.fantasy_defense.players import built_in

ROOT = Path(__file__).parents[3]
PAGES = "\n".join(
    (ROOT / "docs" / name).read_text("utf-8") for name in ("abilities.md", "ability-words.md")
)
ROWS = re.findall(
    r"^\| (character|spell|orc|wall|house rule) \|(?: `(.*)` \|)? `(.*)` \|$", PAGES, re.M
)
STUDY = tomllib.loads(re.search(r"```toml\n(.*?)```", PAGES, re.S)[1])
CARDS = {"character": "Axeman", "spell": "Cave-in", "orc": "Goblin", "wall": "Rampart"}
WAYS_ROUND = {
    purpose: re.findall("`(.*?)`", advice)
    for purpose, advice in re.findall(
        r"^\| (.*) \| (.*) \|$", PAGES.split("| For | Write |")[1].split("\n\n")[0], re.M
    )
}
"""The quoted words in each row of the table of ways round what cannot be written."""
WHOLE_TEXTS = {
    "Putting the rest under the deck in any order": [("character", "{0}")],
    "Remembering a card, a wall or an event": [
        (
            "house rule",
            "When a wall loses: add a breach counter to it. "
            "Walls with a breach counter have +1 base.",
        )
    ],
    "Surviving only in battle": [("character", "{0} {1} (once a game).")],
    "Twice a round": [("character", "{0}: draw a card. {0}: draw a card.")],
    "Another way of moving": [
        ("character", "{0} move this to an end wall."),
        ("character", "{1} Action: move this to an end wall."),
    ],
    "What a card does from the hand": [("house rule", "{0}")],
    "Token cards": [("house rule", "{0} draw a card. When an orc is revealed: {1}. {2}")],
    "One number less another": [
        (
            "character",
            "Add counters equal to morale to this, then remove counters equal to the round from "
            "this. Has +1 defence for each counter on this.",
        )
    ],
    "Only one character fights": [("wall", "{0}")],
    "An orc that wins ties": [("orc", "{0}")],
    "Leaving one wall": [("wall", "At set-up: add a depot counter to this wall. {0} draw a card.")],
    "A trap that goes off first": [("house rule", "At set-up: add a trap counter to a wall. {0}")],
    "No draw, or no invasion": [("spell", "{0}"), ("spell", "{1}")],
    "After the draw": [("house rule", "{0} draw a card.")],
    "No two sharing a name": [("character", "Has +2 defence while {0}.")],
}
"""For each row, holders and texts to play. `{0}` is its first quoted words, less any `…`."""


def cells(**changes):
    document = {"game": "fantasy-defense", "sheet": "dwarves.csv", "keywords": STUDY["keywords"]}
    return study_from_mapping(
        document | {"sweep": {"race": "dwarf"}} | changes, ROOT / "configs"
    ).cells


def assert_all_fire(setup, name):
    setup = replace(setup, rules={**setup.rules, "morale": 60})  # So that random play meets a boss.
    fired = Engine(setup).play([built_in("random")], 1, 0, 300).tally["fired"]
    own = [
        (each, fired[n])
        for n, (_, held_by, each) in enumerate(ability_index(setup))
        if held_by == name
    ]
    assert own
    for ability, games in own:
        is_counted = not (isinstance(ability, Lasting) and ability.statement == "play_only_if")
        assert games > 0 or not is_counted, ability


def assert_is_played(holder, text):
    name = CARDS.get(holder, HOUSE_RULES[1])
    changes = {"cards": {name: {"effect": text}}} if name else {"rules": {"text": text}}
    if re.search("facing wall|is given", text):
        changes["sweep"] = {"race": "dwarf+elf"}
    assert_all_fire(cells(**changes)[0].match.setup, name)


def test_no_example_is_missed():
    assert len(ROWS) == len(
        re.findall(r"^\| (?:character|spell|orc|wall|house rule) ", PAGES, re.M)
    )


@pytest.mark.parametrize(("holder", "refused", "text"), ROWS, ids=[row[2] for row in ROWS])
def test_an_example_is_played(holder, refused, text):
    if refused:
        with pytest.raises(Refusal):
            read(refused, holder)
    assert_is_played(holder, text)


def test_no_way_round_is_missed():
    assert WHOLE_TEXTS.keys() == WAYS_ROUND.keys()
    for purpose, quoted in WAYS_ROUND.items():
        used = re.findall(r"{(\d)}", " ".join(text for _, text in WHOLE_TEXTS[purpose]))
        assert set(map(int, used)) == set(range(len(quoted))), purpose


@pytest.mark.parametrize("purpose", WAYS_ROUND)
def test_a_way_round_is_played(purpose):
    # The sheet's Miners stand in for the cards that the table names.
    quoted = [re.sub("Cogling|Scout", "Miner", words).rstrip(" …") for words in WAYS_ROUND[purpose]]
    for holder, text in WHOLE_TEXTS[purpose]:
        assert_is_played(holder, text.format(*quoted))


def test_the_message_that_is_shown_is_the_real_one():
    shown = " ".join(re.search(r"^    In .*?\n\n", PAGES, re.M | re.S)[0].split())
    with pytest.raises(Refusal) as raised:
        read(re.sub("[»«]", "", shown.split('"')[1]))
    assert raised.value.message == shown


def test_the_house_rules_are_played():
    *_, variant = cells(rules=STUDY["rules"], variants=STUDY["variants"])
    assert len(variant.match.setup.rules["text"].splitlines()) == 3
    assert_all_fire(variant.match.setup, HOUSE_RULES[1])
