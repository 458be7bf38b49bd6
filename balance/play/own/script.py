"""Runs the top level of a policy file, and checks what it defines."""

import ast
import inspect
import sys
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from types import ModuleType
from typing import Any

import numpy as np

from sims.engine import MAX_WEIGHTS

_PARAMETERS = {
    "score": ("view", "option", "weights"),
    "choose": ("view", "rules", "weights", "scratch", "rng"),
}
_FORMS = " or ".join(f"`def {name}({', '.join(each)}):`" for name, each in _PARAMETERS.items())


class Flaw(Exception):
    """What is wrong with a policy file, on which line if on one, and the fix."""

    def __init__(self, line: int | None, message: str, fix: str = "") -> None:
        super().__init__(line, message, fix)
        self.line, self.message, self.fix = line, message, fix


@dataclass(frozen=True)
class Script:
    module: ModuleType
    """Its code carries the module's name as its file name."""
    weights: Mapping[str, float]
    functions: Mapping[str, Callable[..., Any]]
    main: str
    """`score` or `choose`."""
    fingerprint: str
    """Covers the source and its constants, which may have been read from other files."""


@cache
def read_script(source: str) -> Script:
    """Raises `Flaw`."""
    module = ModuleType(f"policy_{_hash(source)}")
    tree = _run(source, module)
    _refuse_unseeded_chance(tree)
    _refuse_changed_rules(tree)
    # A function that its author compiled is compiled again, with bounds checks.
    members = {name: getattr(value, "py_func", value) for name, value in vars(module).items()}
    functions = {
        name: value
        for name, value in members.items()
        if inspect.isfunction(value) and value.__module__ == module.__name__
    }
    vars(module).update(functions)
    constants = [(name, _constant(value)) for name, value in members.items()]
    fingerprint = _hash(source + repr(constants))
    return Script(module, _weights(module, tree), functions, _main(functions), fingerprint)


def _run(source: str, module: ModuleType) -> ast.Module:
    name = module.__name__
    sys.modules[name] = module
    try:
        tree = ast.parse(source, name)
        exec(compile(tree, name, "exec", dont_inherit=True), vars(module))
    except SyntaxError as error:
        fix = "Check the brackets, quotes, colons and indentation on this line and the one before."
        raise Flaw(
            error.lineno, f"Python cannot read this: {error.msg.rstrip('.')}.", fix
        ) from error
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == name]
        message = f"This failed with {type(error).__name__}: {str(error).rstrip('.')}."
        raise Flaw(lines[-1] if lines else None, message) from error
    return tree


def _refuse_unseeded_chance(tree: ast.Module) -> None:
    for node in ast.walk(tree):
        match node:
            case ast.alias(name=name) | ast.ImportFrom(module=str(name)) | ast.Attribute(attr=name):
                if "random" in name.split("."):
                    raise Flaw(
                        node.lineno,
                        "`random` ignores the study's seed, so no game could be replayed.",
                        "In `choose`, use `below(rng, n)` or `uniform(rng)` from sims.rng.",
                    )


def _refuse_changed_rules(tree: ast.Module) -> None:
    """A policy's copy of the rules lasts for a batch, so a write would reach later games."""
    for node in ast.walk(tree):
        match node:
            case ast.Subscript(ctx=ast.Store()) if ast.unparse(node).startswith("rules["):
                fix = "To keep a number for later in the game, use memory(scratch)."
                raise Flaw(node.lineno, "A policy cannot change `rules`.", fix)


def _weights(module: ModuleType, tree: ast.Module) -> dict[str, float]:
    weights = getattr(module, "WEIGHTS", {})
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    line = next((node.lineno for node in names if node.id == "WEIGHTS"), None)
    example = 'Write it as WEIGHTS = {"caution": 1.5}.'
    if not isinstance(weights, dict):
        raise Flaw(line, "WEIGHTS must give a number for each name.", example)
    if len(weights) > MAX_WEIGHTS:
        raise Flaw(line, f"There are {len(weights)} weights, and the limit is {MAX_WEIGHTS}.")
    for name, value in weights.items():
        is_number = isinstance(value, int | float) and abs(value) <= sys.float_info.max
        if not (isinstance(name, str) and name and is_number):
            raise Flaw(line, f"{name!r}: {value!r} is not a name with a number.", example)
    return {name: float(value) for name, value in weights.items()}


def _main(functions: Mapping[str, Callable[..., Any]]) -> str:
    found = [name for name in _PARAMETERS if name in functions]
    if not found:
        raise Flaw(None, "It has no function named score or choose.", f"Add {_FORMS}.")
    name = found[-1]
    line = functions[name].__code__.co_firstlineno
    if len(found) > 1:
        raise Flaw(line, "It has both score and choose.", "Rename the one that is a helper.")
    try:
        inspect.signature(functions[name]).bind(*_PARAMETERS[name])
    except TypeError:
        fix = f"Write `def {name}({', '.join(_PARAMETERS[name])}):`."
        raise Flaw(line, f"{name} must take {len(_PARAMETERS[name])} arguments.", fix) from None
    return name


def _constant(value: object) -> object:
    """What compiled code would freeze of a global."""
    if isinstance(value, np.ndarray):
        return value.dtype, value.shape, sha256(value.tobytes()).hexdigest()
    if isinstance(value, tuple):
        return [_constant(each) for each in value]
    return value if isinstance(value, int | float | str | np.number) else None


def _hash(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:20]
