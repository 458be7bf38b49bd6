"""Seeded texts, from sound to senseless, and what must hold for each."""

import random
import re
from collections import Counter
from functools import cache

from sims.fantasy_defense.abilities.examples import EXAMPLES
from sims.fantasy_defense.abilities.saying import say
from sims.fantasy_defense.abilities.syntax.parser import grammar
from sims.keys import Refusal
from tests.fantasy_defense.abilities.box import CARDS, HOLDERS, read

_LABELS = ("dwarf", "elves", "machine", "undead", "giant", "stone", "red", "starter", "shield")
_OPEN_WORDS = {
    "NUMBER": ("0", "1", "1", "2", "2", "3", "two", "20"),
    "DIE": ("d6", "2d6"),
    "LABEL": (*_LABELS, *(f'"{card[1]}"' for card in CARDS), "Goblins", "Dr. Boom"),
}
_MANY_OPTIONAL_PARTS = ("ability", "body", "kind")
_USUAL = ("this", "it", "the orc", "this wall", "a dwarf", "an orc", "a wall", "other elves here")
_NOISE = (
    *"+-.,;:()[]\"'—*_=#\n\x00²½٣",
    *(
        "Stubborn",
        "Rage 2",
        "분노 3",
        "ore",
        "slay 20",
        "once",
        "1000",
        "9" * 5000,
        "1.5",
        "d0",
        "N",
        "é",
    ),
)
_A_FIX = re.compile(
    r"(?:^|[.,:] |so )(?:write|say|put|take|keep|begin|add|join|give|leave|end with|turn|roll|use"
    r"|test|compare|name|make|call|pick|is it|else|for example)\b"
    r"|two things|as in |such as|a whole number",
    re.I,
)


@cache
def _rules():
    rules = {}
    for rule in grammar().lark.rules:
        rules.setdefault(rule.origin.name, []).append([each.name for each in rule.expansion])
    return rules


@cache
def _spellings():
    found = {}
    for phrases in grammar().phrases.values():
        for phrase in phrases:
            if phrase.taken == len(phrase.words):
                found.setdefault(phrase.terminal, []).append(" ".join(phrase.words))
    return found


def _derive(name, rng, depth=0):
    """Words that the grammar allows. Short rules are likelier, or few texts would make sense."""
    if name in _OPEN_WORDS:
        return [rng.choice(_OPEN_WORDS[name])]
    if name == "COUNTER" and rng.random() < 0.4:
        return [rng.choice(("ore counter", "apple tokens", "damage counters"))]
    if name == "who" and rng.random() < 0.5:
        return [rng.choice(_USUAL)]
    if name not in _rules():
        usual = rng.random() < 0.8
        return [grammar().standard[name] if usual else rng.choice(_spellings()[name])]
    options = _rules()[name]
    bias = 0.01 if depth > 8 else 0.1 if name in _MANY_OPTIONAL_PARTS else 0.6
    weights = [
        bias ** len(each) * 0.2 ** sum(p.startswith("__") and p.islower() for p in each)
        for each in options
    ]
    (parts,) = rng.choices(options, weights)
    return [word for part in parts for word in _derive(part, rng, depth + 1)]


def _mutated(words, rng):
    place = rng.randrange(len(words))
    other = rng.choice(EXAMPLES)[1].split()
    new = rng.choice(
        (
            [],
            [rng.choice(_NOISE)],
            [words[place], rng.choice(_NOISE)],
            other[rng.randrange(len(other)) :],
            _derive(rng.choice(("who", "scale", "test", "place", "having", "modifier")), rng),
            [words[place], *_derive(rng.choice(("scale", "test", "place", "having")), rng)],
        )
    )
    return [*words[:place], *new, *words[place + 1 :]]


def text_from(rng):
    """A holder and a text."""
    holder, example = rng.choice(EXAMPLES)
    kind = rng.random()
    if kind < 0.3:
        words = _mutated(example.rstrip(".").split(), rng)
    elif kind < 0.6:
        opening = _derive("moment", rng) if kind < 0.45 else ["action"]
        words = [*opening, ":", *_derive("body", rng), "then", *_derive("clause", rng)]
        words = words if rng.random() < 0.4 else words[: len(words) - words[::-1].index("then") - 1]
    else:
        words, holder = _derive("ability", rng), rng.choice(HOLDERS)
    if words and rng.random() < 0.1:
        words = _mutated(words, rng)
    return holder, " ".join(words)


def fuzz(seed, count):
    """Counts the texts read and refused. Any other outcome is an error that names the text."""
    rng, outcomes = random.Random(seed), Counter()
    for _ in range(count):
        holder, text = text_from(rng)
        try:
            outcomes[_outcome(text, holder)] += 1
        except Exception as error:
            raise AssertionError(f"On {holder}: {text[:500]!r}") from error
    return outcomes


def check_message(message, text):
    """It quotes the words as they were typed, and says what to do."""
    assert message.endswith((".", "?", '"')), message
    quote = re.match(r'In "…?(.*?)»(.*?)«(.*?)…?": (?=[a-z"])', message, re.S)
    if quote:
        before, part, after = quote.groups()
        words = before + (part[:-1] if part.endswith("…") else part + after)
        assert words.strip() in " ".join(text.split()), message
    assert _A_FIX.search(message[quote.end() if quote else 0 :]), message


def _outcome(text, holder):
    try:
        abilities = read(text, holder)
    except Refusal as refusal:
        check_message(refusal.message, text)
        return "refused"
    again = " ".join(say(ability, holder) for ability in abilities)
    assert read(again, holder) == abilities, again
    return "read"
