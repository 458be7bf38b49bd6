"""Finds text that a file compares with something that can never be it, as in move.name == "biuld".

Such a test is simply never true, so a card would do nothing, and be blamed for it.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cache

from sims.cards import Card
from sims.tabletop.file.faults import Flaw
from sims.tabletop.file.script import Script
from sims.tabletop.parts import Choice, Column, Rule

_ALIKE = 0.75


def misspellings(script: Script, cards: Sequence[Card]) -> list[str]:
    """Where the file does not list every possible word, only a near miss is reported."""
    tests, declared, listed = _read(script)
    rows = [{"name": card.name, "faction": card.faction, **card.values} for card in cards]
    warnings = []
    for line, name, text in tests:
        if text in (words := {*declared.get(name, ()), *(row.get(name) for row in rows)}):
            continue
        spelt = {word.casefold(): word for word in sorted(w for w in words if isinstance(w, str))}
        near = get_close_matches(text.casefold(), spelt, 1, _ALIKE)
        if near or name in listed:
            fix = f'Did you mean "{spelt[near[0]]}"?' if near else "Check its spelling."
            what = "No move or card is named" if name == "name" else f"`{name}` is never"
            warnings.append(Flaw(line, f'{what} "{text}".', fix).told(script.file))
    return warnings


@cache
def _read(script: Script) -> tuple[list[tuple[int, str, str]], dict[str, set[object]], set[str]]:
    """Each test's line, attribute and text; the words that the file gives each attribute; and the
    attributes that can have no others."""
    nodes = list(ast.walk(ast.parse(script.source)))
    tests = [test for node in nodes if isinstance(node, ast.Compare) for test in _tests(node)]
    words: dict[str, set[object]] = defaultdict(set)
    listed: set[str] = set()
    open_ended = {"name", "faction"}
    for parts in (script.rules, script.columns, script.marks, script.state):
        for name, part in parts.items():
            if isinstance(part, Choice):
                words[name] |= set(part.words)
            elif isinstance(part, Rule):
                words[name] |= {*part.choices, *[""] * isinstance(part, Column)}
            has_all = isinstance(part, Choice) or (isinstance(part, Rule) and part.choices)
            (listed if has_all else open_ended).add(name)
    for node in nodes:
        match node:
            case ast.Call(ast.Name("Move"), [first], details):
                for name, value in [("name", first), *((d.arg or "", d.value) for d in details)]:
                    open_ended.add(name)
                    words[name] |= _possible(value, nodes)
    return sorted(tests), words, listed - open_ended


def _tests(node: ast.Compare) -> Iterator[tuple[int, str, str]]:
    left, right = node.left, node.comparators[0]
    if isinstance(node.ops[0], ast.Eq | ast.NotEq):
        pairs = [(left, right), (right, left)]
    else:
        pairs = [(left, item) for item in getattr(right, "elts", ())]
    for owner, text in pairs:
        while isinstance(owner, ast.Subscript) and not isinstance(owner.slice, ast.Slice):
            owner = owner.value
        match owner, text:
            case ast.Attribute(_, name), ast.Constant(str(word)) if len(word) > 1:
                yield text.lineno, name, word


def _possible(value: ast.expr, nodes: Sequence[ast.AST]) -> set[object]:
    """What a move's name or detail may be. One that is worked out may be any text of the file's
    that is not itself in a test."""
    if isinstance(value, ast.Constant):
        return {value.value}
    tested = {id(n) for node in nodes if isinstance(node, ast.Compare) for n in ast.walk(node)}
    return {n.value for n in nodes if isinstance(n, ast.Constant) and id(n) not in tested}
