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

from sims.fantasy_defense.abilities.syntax.mistakes import Unreadable, marked, not_understood
from sims.fantasy_defense.abilities.syntax.names import Named, Names, Spelling
from sims.fantasy_defense.abilities.syntax.sentences import DIE, NUMBER_WORDS, Word, words_in
from sims.fantasy_defense.abilities.syntax.spellings import AFTER_A_COMMA, SPELLINGS
from sims.fantasy_defense.sheet.vocabulary import MAX_VALUE

MAX_DICE, MAX_SIDES = 20, 100

_MAX_DEPTH = 60
"""Of the parser's stack, which no sentence that makes sense comes near."""
_END = "$END"
_DESCRIPTIONS = {"NUMBER": "a number", "DIE": "a die such as d6", "LABEL": "a race, tag or name"}


@dataclass(frozen=True, slots=True)
class Node:
    """A rule of the grammar with what it matched, or a phrase in its standard spelling."""

    name: str
    start: int
    end: int
    children: tuple["Node", ...] = ()
    value: Any = None
    """For NUMBER an int, for DIE the number of dice and their sides, for LABEL a `Named`."""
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
        for standard in in_order:
            for words, taken in _spelt_out(standard):
                phrase = _Phrase(words, taken, terminals[standard], standard)
                self.phrases.setdefault(words[0], []).append(phrase)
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
    """Raises `Unreadable`."""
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
                leaf = Node(standard, *span, value=value, is_phrase=value is None)
                _check_size(sentence, leaf, depth=len(stack))
                parser.feed_token(Token(terminal, str(len(leaves))))
                leaves.append(leaf)
                place += taken
                break
        else:
            raise _failure(sentence, words, trail, table, names)
    if not allows(table, stack, _END):
        raise _failure(sentence, words, [*trail, (place, list(stack))], table, names)
    return _node(parser.feed_token(Token(_END, "")), leaves)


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
        fault = "This is nested too deeply."
    elif leaf.name == "NUMBER" and leaf.value > MAX_VALUE:
        fault = f"A number must be from 0 to {MAX_VALUE}."
    elif leaf.name == "DIE" and not (
        0 < leaf.value[0] <= MAX_DICE and 1 < leaf.value[1] <= MAX_SIDES
    ):
        fault = f"Roll 1 to {MAX_DICE} dice, of 2 to {MAX_SIDES} sides."
    else:
        return
    raise Unreadable(f"{marked(sentence, leaf.start, leaf.end)}: {fault}")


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
) -> Unreadable:
    """Blames the furthest word that any phrase reached, as "strat" in "at the strat of"."""
    language = grammar()
    stopped, stack = trail[-1]
    begun: dict[int, list[_Phrase]] = {}
    rests: dict[int, list[str]] = {}
    for place, earlier in trail[-6:]:
        for phrase in language.phrases.get(words[place].text, ()) if place < len(words) else ():
            count = _matched(phrase.words, words, place)
            is_close = count < phrase.taken and place + count >= stopped
            if is_close and allows(table, earlier, phrase.terminal):
                begun.setdefault(place + count, []).append(phrase)
                rests.setdefault(place + count, []).append(" ".join(phrase.words[count:]))
    furthest = max((stopped, *begun))
    allowed = [t for t in (*_DESCRIPTIONS, *language.standard, _END) if allows(table, stack, t)]
    if furthest > stopped:
        allowed = []
    standards = [language.standard[each] for each in allowed if each in language.standard]
    by_phrase: dict[str, str] = {}
    for phrase, rest in zip(begun.get(furthest, ()), rests.get(furthest, ()), strict=True):
        if not by_phrase.get(phrase.standard) or f" {rest.rstrip(' )')}" in f" {phrase.standard}":
            by_phrase[phrase.standard] = rest.replace(" )", ")")
    described = [_DESCRIPTIONS[each] for each in allowed if each in _DESCRIPTIONS]
    quoted = [f'"{each}"' for each in (*standards, *([] if allowed else by_phrase.values()))]
    spelt = [re.split(r" ", each)[0] for each in (*standards, *rests.get(furthest, ()))]
    word = words[furthest] if furthest < len(words) else None
    is_spelt_right = word is not None and word.text in language.standard.values()
    return not_understood(
        sentence,
        word,
        expected=[*described, *dict.fromkeys(quoted), *["a full stop"] * (_END in allowed)],
        spellings=() if is_spelt_right else [*spelt, *(names.words if "LABEL" in allowed else ())],
        could_be_name="LABEL" in allowed,
    )
