"""Compiles a policy file against its game's kit, and caches it across processes."""

import importlib
import sys
import threading
import warnings
from functools import cache, partial
from types import ModuleType
from typing import Any

from numba.core import ir, ir_utils
from numba.core.errors import NumbaWarning
from numba.extending import register_jitable

from balance.play.background import in_background, result_of
from balance.play.own.calls import by_choice, by_score
from balance.play.own.hints import explain
from balance.play.own.script import Script, read_script
from sims.compiling.sources import source_hash

# Its module is named for the policy and the kit, and the cache of compiled code goes by that name.
_WRAPPER = """
from sims.kernel import entry


@entry(CHOOSE)
def choose(view, rules, weights, scratch, rng):
    return decide(view, rules, weights, scratch, rng)
"""
_lock = threading.Lock()


def _keep_write(write: Any, *analysis: Any) -> None:
    """In a function with a comprehension, numba drops `memory(scratch)[0] = 1` as dead code.

    It keeps writes to whatever may be one of the arguments, so count every target as such.
    """
    maybe_arguments = analysis[-1]
    maybe_arguments.add(write.target.name)


ir_utils.alias_analysis_extensions[ir.SetItem] = _keep_write


def compile_policy(kit_name: str, source: str) -> Any:
    """The file as a compiled `choose`. Raises `Flaw`."""
    with _lock:
        return _compiled(kit_name, source)


@cache
def _compiled(kit_name: str, source: str) -> Any:
    script, kit = read_script(source), importlib.import_module(kit_name)
    _make_compilable(source)
    name = f"policy_{script.fingerprint}_{source_hash([kit_name, __name__])}"
    wrapper = sys.modules[name] = ModuleType(name)
    vars(wrapper).update(CHOOSE=kit.CHOOSE, decide=_decider(kit, script))
    try:
        with warnings.catch_warnings(action="ignore", category=NumbaWarning):
            result_of(in_background(partial(exec, _WRAPPER, vars(wrapper))))
    except Exception as error:
        raise explain(error, script, source) from error
    return wrapper.choose


@cache
def _make_compilable(source: str) -> None:
    """Unlike the engine, a designer's code may allocate, and fails loudly."""
    for function in set(read_script(source).functions.values()):
        register_jitable(boundscheck=True, _nrt=True, error_model="python")(function)


def _decider(kit: Any, script: Script) -> Any:
    wrap = by_score if script.main == "score" else by_choice
    return wrap(kit, script.functions[script.main], list(script.weights))
