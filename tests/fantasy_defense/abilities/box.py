"""A few cards whose races, tags, names and keywords the tests' texts can use."""

from sims.cards import Card
from sims.engine import Setup
from sims.fantasy_defense.abilities.reading import Reading
from sims.fantasy_defense.abilities.saying import say

HOLDERS = ("character", "spell", "orc", "wall", "rule")
KEYWORDS = {
    "Stubborn": "Survives 1.",
    "Rage N": "Has +N defence for each counter on this. "
    "When this wall loses: add a counter to this.",
    "분노 N": "Rage N",
}
CARDS = (
    ("dwarf", "Runesmith", "character", "machine"),
    ("dwarf", "Dr. Boom", "character", "machine, Giant"),
    ("dwarf", "Quake", "spell", ""),
    ("elf", "War Wolf", "character", "shield"),
    ("elf", "Elf Sentry", "starter", ""),
    ("orc", "Goblin", "blue", "undead"),
    ("orc", "Troll", "red", "giant"),
    ("orc", "Orc King", "boss", ""),
    ("wall", "Tower", "", "stone"),
)


def reading(keywords=KEYWORDS):
    cards = [Card(faction, name, {"type": t, "tags": tags}) for faction, name, t, tags in CARDS]
    cards += [Card("keyword", name, {"effect": text}) for name, text in keywords.items()]
    return Reading(Setup(tuple(cards)))


READING = reading()


def read(text, holder="character"):
    return READING.of_text(text, holder)


def said(text, holder="character"):
    return " ".join(say(ability, holder) for ability in read(text, holder))
