"""The races, tags and names that a sheet adds to the language."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sims.fantasy_defense.abilities.syntax.sentences import SEPARATORS, words_in
from sims.fantasy_defense.abilities.syntax.typed import plain
from sims.fantasy_defense.abilities.tree import Label, Sort
from sims.fantasy_defense.sheet import korean
from sims.keys import fold

Spelling = tuple[str, ...]

_TYPES: dict[str, Sort] = {"blue": "orc", "red": "orc", "starter": "character"}
_ENDINGS = (
    ("man", "men"),
    ("child", "children"),
    ("mouse", "mice"),
    ("ox", "oxen"),
    ("fe?", "ves"),
    ("(?<=[^aeiou])y", "ies"),
    ("(?<=[sxz])|(?<=[cs]h)", "es"),
    ("", "s"),
    ("(?<=o)", "es"),
    ("us", "i"),
    ("(?<=a)", "e"),
)
_SINGULAR_ENDINGS = (("ves", "f"), ("ies", "y"), ("men", "man"), ("es", ""), ("s", ""))


class Entry(NamedTuple):
    """What one row of a sheet adds."""

    name: str
    sort: Sort
    race: str
    tags: frozenset[str]


class Named(NamedTuple):
    label: Label
    sorts: frozenset[Sort]
    """Of the pieces that it fits."""
    plural: bool = False


def spelling_of(text: str) -> Spelling:
    return tuple(word.text for word in words_in(plain(text).replace('"', " ")))


def plural(noun: str) -> str:
    """The likeliest plural, for saying a race."""
    is_irregular = re.search(r"(lf|rf|[^aeiou]y|[sxz]|[cs]h)$", noun)
    return next(_plurals(noun)) if is_irregular else f"{noun}s"


def _plurals(noun: str) -> Iterator[str]:
    """Every form that could be its plural, since "shamans" and "spearmen" are both right."""
    for ending, replacement in _ENDINGS:
        if found := re.search(f"(?:{ending})$", noun):
            yield noun[: found.start()] + replacement


class Names:
    """Where a word has several meanings, a race goes before a tag, and a tag before a name."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        sorts: dict[Label, set[Sort]] = {}
        usual: dict[Spelling, str] = {}
        for entry in sorted(entries, key=lambda entry: entry.name):
            name = usual.setdefault(spelling_of(entry.name), entry.name)
            for label in (Label("name", name), *(Label("tag", tag) for tag in entry.tags)):
                sorts.setdefault(label, set()).add(entry.sort)
            if entry.race:
                sorts[Label("race", entry.race)] = {"character", "spell"}
        sorts |= {Label("type", word): {sort} for word, sort in _TYPES.items()}
        order = ("race", "tag", "name", "type")
        labels = sorted(sorts, key=lambda label: (order.index(label.kind), label.word))
        named = [Named(label, frozenset(sorts[label])) for label in labels]
        self.unquoted = _spellings(named)
        self.quoted = _spellings([each for each in named if each.label.kind == "name"])
        self.longest = max(map(len, self.unquoted))
        self.with_separators = [each for each in self.unquoted if set(each) & set(SEPARATORS)]
        self.words = tuple(label.word for label in labels)

    def in_quotes(self, word: str) -> Named | None:
        spelling = spelling_of(word)
        return self.quoted.get(spelling) or self.unquoted.get(spelling)


def _spellings(named: list[Named]) -> dict[Spelling, Named]:
    """A word as the sheet has it goes before another's plural or translation."""
    found: dict[Spelling, Named] = {}
    for each in named:
        found.setdefault(spelling_of(each.label.word), each)
    for each in named:
        for spelling, is_plural in _other_forms(each.label):
            found.setdefault(spelling, each._replace(plural=is_plural))
    found.pop((), None)
    return found


def _other_forms(label: Label) -> Iterator[tuple[Spelling, bool]]:
    translations = {"race": korean.FACTIONS, "name": korean.CARD_NAMES}.get(label.kind, {})
    pairs = [pair for pair in translations.items() if fold(label.word) in map(fold, pair)]
    for word in (label.word, *(each for pair in pairs for each in pair)):
        if not (words := spelling_of(word)):
            continue
        yield words, False
        head = words.index("of") - 1 if "of" in words[1:] and words[0] != "of" else len(words) - 1
        for place in {head, len(words) - 1}:
            before, noun, after = words[:place], words[place], words[place + 1 :]
            yield from (((*before, form, *after), True) for form in _plurals(noun))
            if label.kind != "name":
                for ending, replacement in _SINGULAR_ENDINGS:
                    if noun.endswith(ending) and len(noun) > len(ending) + 1:
                        yield (*before, noun.removesuffix(ending) + replacement, *after), False
