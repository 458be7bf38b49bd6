"""Parses one sentence with Lark.

At each word, the longest phrase that the grammar allows there is taken, so a word such as `shield`
can be an action in one place and a tag in another.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product
from typing import Any, NamedTuple

from lark import Lark, Token, Tree
from lark.parsers.lalr_analysis import Shift

from sims.fantasy_defense.abilities.syntax.expected import END, choices
from sims.fantasy_defense.abilities.syntax.mistakes import Fault, NotUnderstood
from sims.fantasy_defense.abilities.syntax.names import Named, Names, Spelling, plural
from sims.fantasy_defense.abilities.syntax.sentences import DIE, NUMBER_WORDS, Word, words_in
from sims.fantasy_defense.abilities.syntax.slips import meant
from sims.fantasy_defense.abilities.syntax.spellings import (
    AFTER_A_COMMA,
    COUNTERS,
    NEVER_NAMES,
    SPELLINGS,
)
from sims.fantasy_defense.sheet.vocabulary import MAX_VALUE

MAX_DICE, MAX_SIDES = 20, 100

_MAX_DEPTH = 60
"""Of the parser's stack, which no sentence that makes sense comes near."""


@dataclass(frozen=True, slots=True)
class Node:
    """A rule of the grammar with what it matched, or a phrase in its standard spelling."""

    name: str
    start: int
    end: int
    children: tuple["Node", ...] = ()
    value: Any = None
    """For NUMBER an int, for DIE the number of dice and their sides, for LABEL a `Named`, and for
    the phrase `counter` its name, if it has one."""
    is_phrase: bool = False

    def parts(self, *names: str) -> list["Node"]:
        return [each for each in self.children if each.name in names and not each.is_phrase]

    def part(self, *names: str) -> "Node | None":
        return next(iter(self.parts(*names)), None)

    def __getitem__(self, name: str) -> "Node":
        return self.parts(name)[0]

    def says(self, *phrases: str) -> bool:
        return any(each.is_phrase and each.name in phrases for each in self.children)

    @property
    def first(self) -> "Node":
        return self.children[0]


class _Phrase(NamedTuple):
    words: Spelling
    taken: int
    """How many of the words are the phrase's own; the others only have to follow."""
    terminal: str
    standard: str


class _Grammar:
    def __init__(self) -> None:
        source = (files(__package__) / "grammar.lark").read_text("utf-8")
        self.lark = Lark(
            source, parser="lalr", lexer="basic", start="ability", keep_all_tokens=True,
            maybe_placeholders=False,
        )  # fmt: skip
        terminals = {each.pattern.value: each.name for each in self.lark.terminals}
        in_order = sorted(terminals, key=lambda phrase: source.index(f'"{phrase}"'))
        self.standard = {terminals[phrase]: phrase for phrase in in_order}
        self.phrases: dict[str, list[_Phrase]] = {}
        self.first_words: dict[str, dict[str, None]] = {}
        for standard in in_order:
            for words, taken in _spelt_out(standard):
                phrase = _Phrase(words, taken, terminals[standard], standard)
                self.phrases.setdefault(words[0], []).append(phrase)
                self.first_words.setdefault(phrase.terminal, {})[words[0]] = None
        self.words = {word for each in self.phrases.values() for p in each for word in p.words}
        for phrases in self.phrases.values():
            phrases.sort(key=lambda each: (-len(each.words), each.standard != " ".join(each.words)))


def _spelt_out(standard: str) -> Iterator[tuple[Spelling, int]]:
    def split(text: str) -> Spelling:
        return tuple(word.text for word in words_in(text))

    for pattern in (standard, *SPELLINGS.get(standard, ())):
        slots = [[*s.rstrip("?").split("/"), *[""] * s.endswith("?")] for s in pattern.split()]
        for choice in product(*slots):
            own, _, following = map(split, " ".join(choice).partition(">"))
            yield (*own, *following), len(own)
            if standard in AFTER_A_COMMA:
                yield (",", *own, *following), len(own) + 1


@cache
def grammar() -> _Grammar:
    return _Grammar()


@lru_cache(maxsize=4096)
def parse(sentence: str, names: Names) -> Node:
    """Raises `Fault`."""
    language, words = grammar(), words_in(sentence)
    parser = language.lark.parse_interactive()
    table, stack = parser.parser_state.parse_conf.states, parser.parser_state.state_stack
    leaves: list[Node] = []
    trail: list[tuple[int, list[int]]] = []
    place = 0
    while place < len(words):
        trail.append((place, list(stack)))
        for taken, terminal, standard, value in candidates(words, place, names):
            if allows(table, stack, terminal):
                span = words[place].start, words[place + taken - 1].end
                leaf = Node(standard, *span, value=value, is_phrase=terminal in language.standard)
                _check_size(sentence, leaf, depth=len(stack))
                parser.feed_token(Token(terminal, str(len(leaves))))
                leaves.append(leaf)
                place += taken
                break
        else:
            raise _failure(sentence, words, trail, table, names)
    if not allows(table, stack, END):
        raise _failure(sentence, words, [*trail, (place, list(stack))], table, names)
    return _node(parser.feed_token(Token(END, "")), leaves)


def _node(tree: Tree[Token], leaves: Sequence[Node]) -> Node:
    children = tuple(
        leaves[int(each)] if isinstance(each, Token) else _node(each, leaves)
        for each in tree.children
    )
    return Node(str(tree.data), children[0].start, children[-1].end, children)


def candidates(
    words: Sequence[Word], place: int, names: Names
) -> list[tuple[int, str, str, object]]:
    """What could start at a word: the longest first, and then the language's before the sheet's."""
    word = words[place]
    found: list[tuple[int, int, str, str, object]] = [
        (len(each.words), each.taken, each.terminal, each.standard, None)
        for each in grammar().phrases.get(word.text, ())
        if _matched(each.words, words, place) == len(each.words)
    ]
    if word.is_number:
        number = NUMBER_WORDS[word.text] if word.text.isalpha() else _whole(word.text)
        found.append((1, 1, "NUMBER", "NUMBER", number))
    elif die := DIE.fullmatch(word.text):
        found.append((1, 1, "DIE", "DIE", (_whole(die[1] or "1"), _whole(die[2]))))
    found += [(size, size, "LABEL", "LABEL", named) for size, named in _labels(words, place, names)]
    is_a_name = word.text.isalpha() and not word.is_number and word.text not in NEVER_NAMES
    if is_a_name and any(each.text in COUNTERS for each in words[place + 1 : place + 2]):
        found.append((2, 2, grammar().phrases["counter"][0].terminal, "counter", word.text))
    return [each[1:] for each in sorted(found, key=lambda each: -each[0])]


def _labels(words: Sequence[Word], place: int, names: Names) -> Iterator[tuple[int, Named]]:
    if words[place].text.startswith('"') and (quoted := names.in_quotes(words[place].text)):
        yield 1, quoted
    spelt = tuple(word.text for word in words[place : place + names.longest])
    for size in range(1, len(spelt) + 1):
        if named := names.unquoted.get(spelt[:size]):
            yield size, named


def _whole(digits: str) -> int:
    return int(digits) if len(digits) < 10 else 10**9


def _check_size(sentence: str, leaf: Node, depth: int) -> None:
    if depth > _MAX_DEPTH:
        fault = "this is nested too deeply. Make it several sentences."
    elif leaf.name == "NUMBER" and leaf.value > MAX_VALUE:
        fault = f"write a number from 0 to {MAX_VALUE}."
    elif leaf.name == "DIE" and not (
        0 < leaf.value[0] <= MAX_DICE and 1 < leaf.value[1] <= MAX_SIDES
    ):
        fault = f"roll 1 to {MAX_DICE} dice, of 2 to {MAX_SIDES} sides."
    else:
        return
    raise Fault(sentence, leaf.start, leaf.end, fault)


def _matched(phrase: Spelling, words: Sequence[Word], place: int) -> int:
    """How many of a phrase's words stand at this place."""
    for count, wanted in enumerate(phrase):
        word = words[place + count] if place + count < len(words) else None
        if not word or not (word.is_number if wanted == "#" else word.text == wanted):
            return count
    return len(phrase)


def allows(table: Any, stack: Sequence[int], terminal: str) -> bool:
    """Whether the parser would take the terminal. Lark's own test copies the whole tree."""
    states = list(stack)
    while entry := table[states[-1]].get(terminal):
        action, rule = entry
        if action is Shift or rule.origin.name == "ability":
            return True
        del states[len(states) - len(rule.expansion) :]
        states.append(table[states[-1]][rule.origin.name][1])
    return False


def _failure(
    sentence: str,
    words: Sequence[Word],
    trail: Sequence[tuple[int, list[int]]],
    table: Any,
    names: Names,
) -> NotUnderstood:
    """Blames the furthest word that any phrase reached, as "strat" in "at the strat of"."""
    language = grammar()
    stopped, stack = trail[-1]
    begun: dict[int, list[tuple[_Phrase, Spelling]]] = {}
    for place, earlier in trail[-6:]:
        for phrase in language.phrases.get(words[place].text, ()) if place < len(words) else ():
            count = _matched(phrase.words, words, place)
            is_close = count < phrase.taken and place + count >= stopped
            if is_close and allows(table, earlier, phrase.terminal):
                begun.setdefault(place + count, []).append((phrase, phrase.words[count:]))
    furthest = max((stopped, *begun))
    unfinished = begun.get(furthest, [])
    terminals = ("NUMBER", "DIE", "LABEL", *language.standard, END) if furthest == stopped else ()
    allowed = [each for each in terminals if allows(table, stack, each)]
    rest = words[furthest:]
    error = NotUnderstood(sentence, *(rest[0][1:] if rest else (len(sentence), len(sentence))))
    error.expected = choices(allowed, language.standard, language.lark) or _endings(unfinished)
    if rest:
        error.could_be_name = "LABEL" in allowed
        spelt = [word for each in allowed for word in language.first_words.get(each, ())]
        spelt += [ending[0] for _, ending in unfinished]
        error.meant = _name_meant(rest, names) if error.could_be_name else ""
        error.meant = error.meant or meant(rest[0].text, spelt, rest[0].text in language.words)
    return error


def _endings(unfinished: Sequence[tuple[_Phrase, Spelling]]) -> list[str]:
    """One for each phrase that was begun, in its standard words if they fit."""
    found: dict[str, str] = {}
    for phrase, words in unfinished:
        ending = " ".join(words)
        if phrase.standard not in found or f" {ending.rstrip(' )')}" in f" {phrase.standard}":
            found[phrase.standard] = _as_written(ending)
    return list(dict.fromkeys(f'"{each}"' for each in found.values()))


def _as_written(words: str) -> str:
    return re.sub(r" ([,:)])", r"\1", words).replace("co op", "co-op").replace("#", "N")


def _name_meant(rest: Sequence[Word], names: Names) -> str:
    """A race, tag or name, which may be of several words."""
    spelt = [*names.words, *map(plural, names.words)]
    for size in range(min(names.longest, len(rest)), 0, -1):
        typed = " ".join(word.text.strip('"') for word in rest[:size])
        if found := meant(typed, spelt, typed in grammar().words):
            return found
    return ""
