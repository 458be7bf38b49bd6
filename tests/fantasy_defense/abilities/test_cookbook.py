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


def test_no_example_is_missed():
    assert len(ROWS) == len(
        re.findall(r"^\| (?:character|spell|orc|wall|house rule) ", PAGES, re.M)
    )


@pytest.mark.parametrize(("holder", "refused", "text"), ROWS, ids=[row[2] for row in ROWS])
def test_an_example_is_played(holder, refused, text):
    if refused:
        with pytest.raises(Refusal):
            read(refused, holder)
    name = CARDS.get(holder, HOUSE_RULES[1])
    changes = {"cards": {name: {"effect": text}}} if name else {"rules": {"text": text}}
    if re.search("facing wall|is given", text):
        changes["sweep"] = {"race": "dwarf+elf"}
    assert_all_fire(cells(**changes)[0].match.setup, name)


def test_the_message_that_is_shown_is_the_real_one():
    shown = " ".join(re.search(r"^    In .*?\n\n", PAGES, re.M | re.S)[0].split())
    with pytest.raises(Refusal) as raised:
        read(re.sub("[»«]", "", shown.split('"')[1]))
    assert raised.value.message == shown


def test_the_house_rules_are_played():
    *_, variant = cells(rules=STUDY["rules"], variants=STUDY["variants"])
    assert len(variant.match.setup.rules["text"].splitlines()) == 3
    assert_all_fire(variant.match.setup, HOUSE_RULES[1])
