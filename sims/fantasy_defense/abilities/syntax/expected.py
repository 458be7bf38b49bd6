"""Words what could come next in a sentence, with whole families of phrases named at once."""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from lark import Lark

from sims.fantasy_defense.abilities.examples import EXAMPLES

END = "$END"

_MOST_CHOICES = 9
_OPEN_WORDS = {"NUMBER": "a number", "DIE": "a die such as d6", "LABEL": "a race, tag or name"}
_FAMILIES = (
    (("payment", "action"), 'an action ("draw", "discard", "give", "kill", "move" …)'),
    (("condition",), 'a condition ("morale is 5 or less", "there is an orc here" …)'),
    (("value",), 'an amount ("morale", "the orc\'s attack", "the number of orcs" …)'),
    (("who",), 'a card or wall ("this", "the orc", "a character", "each wall" …)'),
    (("kind",), 'a kind of card ("character", "orc", "spell", "wall", or a race, tag or name)'),
    (("statement",), 'a lasting statement ("cannot move", "survives 1" …)'),
    (("moment",), 'a moment ("when …", "before battle" …)'),
    (("modifier",), 'which ("other", "adjacent" …)'),
    (("place", "having", "ranking"), 'where or with what ("here", "in hand", "with …")'),
    (("until",), 'how long ("this round" …)'),
    (("limit",), 'a limit ("(once a round)" …)'),
)
"""Rules of the grammar, and what stands for all that they can begin with."""
_IN_EXAMPLES = " ".join(text for _, text in EXAMPLES).casefold()


@cache
def uses(phrase: str) -> int:
    """In the examples, which tells how usual it is."""
    return len(re.findall(rf"(?<!\w){re.escape(phrase)}s?\b", _IN_EXAMPLES))


def choices(allowed: Sequence[str], standard: Mapping[str, str], lark: Lark) -> list[str]:
    """For the terminals that are allowed: the families first, and then the most usual phrases."""
    left, named = dict.fromkeys(allowed), []
    for rules, words in _FAMILIES:
        family = _openers(lark, rules)
        if family.issubset(allowed) and not family.isdisjoint(left):
            named.append(words)
            left = {each: None for each in left if each not in family}
    phrases = sorted((standard[each] for each in left if each in standard), key=uses, reverse=True)
    found = [
        *['":"'] * (":" in phrases and END not in allowed),
        *(words for each, words in _OPEN_WORDS.items() if each in left),
        *named,
        *(f'"{each}"' for each in phrases if each != ":"),
    ]
    most = max(_MOST_CHOICES, len(named) + 4) if named else 2 * _MOST_CHOICES
    return [*["a full stop"] * (END in allowed), *found[:most], *["and more"] * (len(found) > most)]


@cache
def _openers(lark: Lark, rules: tuple[str, ...]) -> frozenset[str]:
    """The terminals that these rules can begin with."""
    found, waiting = set(rules), list(rules)
    while waiting:
        name = waiting.pop()
        firsts = {rule.expansion[0].name for rule in lark.rules if rule.origin.name == name}
        waiting += firsts - found
        found |= firsts
    return frozenset(found - {rule.origin.name for rule in lark.rules})
