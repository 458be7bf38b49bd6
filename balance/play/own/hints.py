"""Turns the compiler's pages of errors into a line number and a plain hint."""

import re

from balance.inputs.problems import spelling_help
from balance.play.own.script import Flaw, Script

_ALLOWED = (
    "A policy's functions can use numbers, tuples, lists, NumPy arrays, `math`, `if`, loops "
    "and each other."
)
_CONSTANT = (
    "Outside its functions a policy can keep numbers, tuples and NumPy arrays, "
    "but not lists, dicts or objects. Write (1, 2) for [1, 2]."
)
_ONE_KIND = "Keep to one kind of value: a number, say, on every path."

# What the compiler says; the message, which may quote the match; and the fix.
_HINTS = (
    (r"name '(\w+)' is not defined", "`{}` is not defined.", "Check its spelling, or import it."),
    (
        r"Untyped global name 'WEIGHTS'",
        "WEIGHTS only declares the defaults.",
        'Read weights["name"].',
    ),
    (
        r"Untyped global name '(\w+)'.*(?:function|method|type)'>",
        "`{}` cannot be compiled.",
        _ALLOWED,
    ),
    (r"Untyped global name '(\w+)'", "`{}` cannot be compiled.", _CONSTANT),
    (r"variable '(\w+)' in globals", "`{}` cannot be compiled.", _CONSTANT),
    (r"(\w+ must return [\w ]+), not <none>", "{}, and returns nothing.", "Add a `return`."),
    (r"score must return", "score must return a number.", "The highest score is played."),
    (r"choose must return", "choose must return an action.", 'Return an option\'s "action".'),
    (r"compiler re-entrant", "A function cannot call itself.", "Use a loop."),
    (r"IMPORT_NAME", "A function cannot import.", "Move the import to the top of the file."),
    (r"STORE_GLOBAL", "A function cannot change a global.", "In `choose`, use memory(scratch)."),
    (r"Cannot unify .* for '(\w+)\b", "`{}` holds different kinds of value.", _ONE_KIND),
    (r"Can(?:no|')t unify", "This gives different kinds of value.", _ONE_KIND),
    (r"Cannot bind .*TypeError: ([^\"]*)", "This call does not fit its function: {}.", ""),
    (r"type of variable '(\w+)'.*imprecise", "`{}` is never given an item.", "Fill or remove it."),
    (r"Unknown attribute '(\w+)'", "`.{}` cannot be compiled here.", _ALLOWED),
)


def explain(error: Exception, script: Script, source: str) -> Flaw:
    text = str(error)
    # The innermost call comes first.
    place = re.search(rf'{script.module.__name__}(?:", line | \()(\d+)', text)
    line = int(place[1]) if place else None
    if found := re.search(r"Field '(.*)' was not found in record with fields (.*)", text):
        return _unknown_field(line, found[1], re.findall(r"'(.*?)'", found[2]))
    if isinstance(error, KeyError):
        name = str(error.args[0])
        fix = f'Check its spelling, and write ["{name}"].'
        return Flaw(_line_with(rf"\.{re.escape(name)}\b", source), f'There is no "{name}".', fix)
    main_line = script.functions[script.main].__code__.co_firstlineno
    for pattern, message, fix in _HINTS:
        if found := re.search(pattern, text):
            if found.groups() and not line:
                line = _line_with(rf"\b{re.escape(found[1])}\b", source)
            return Flaw(line or main_line, message.format(*found.groups()), fix)
    line = line or main_line
    code = source.split("\n")[line - 1].strip()
    return Flaw(line, f"`{code}` cannot be compiled.", f"Check the kind of each value. {_ALLOWED}")


def choices(name: str, names: list[str]) -> str:
    """The nearest of `names`, and all of them."""
    if not names:
        return f'Declare it at the top of the policy file: WEIGHTS = {{"{name}": 1.0}}.'
    return spelling_help(name, names)


def _unknown_field(line: int | None, name: str, names: list[str]) -> Flaw:
    return Flaw(line, f'There is no "{name}".', choices(name, names))


def _line_with(pattern: str, source: str) -> int | None:
    lines = enumerate(source.split("\n"), start=1)
    return next((number for number, line in lines if re.search(pattern, line.split("#")[0])), None)
