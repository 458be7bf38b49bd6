"""Compiles a policy file against its game's kit, and caches it across processes."""

import importlib
import sys
import tempfile
import threading
import warnings
from functools import cache, partial
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

from numba.core import ir, ir_utils
from numba.core.errors import NumbaWarning
from numba.extending import register_jitable

from balance.errors import BalanceError
from balance.play.background import in_background, result_of
from balance.play.own.calls import by_choice, by_score
from balance.play.own.hints import explain
from balance.play.own.script import Script, read_script
from sims.compiling.sources import cache_folder, source_hash

# Numba caches only a function that has a file, and keys the cache on that file.
_WRAPPER = '''"""Written by balance for one policy file ({name}). It is safe to delete."""

from sims.kernel import entry


@entry(CHOOSE)
def choose(view, rules, weights, scratch, rng):
    return decide(view, rules, weights, scratch, rng)
'''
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
    spec = spec_from_file_location(name, _write_wrapper(name))
    assert spec and spec.loader
    wrapper = sys.modules[name] = module_from_spec(spec)
    vars(wrapper).update(CHOOSE=kit.CHOOSE, decide=_decider(kit, script))
    try:
        with warnings.catch_warnings(action="ignore", category=NumbaWarning):
            result_of(in_background(partial(spec.loader.exec_module, wrapper)))
    except OSError as error:
        raise _unwritable(error) from error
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


def _write_wrapper(name: str) -> Path:
    path, text = cache_folder() / "policies" / f"{name}.py", _WRAPPER.format(name=name).encode()
    try:
        if not path.exists() or path.read_bytes() != text:
            path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
                draft.write(text)
            Path(draft.name).replace(path)
    except OSError as error:
        raise _unwritable(error) from error
    return path


def _unwritable(error: OSError) -> BalanceError:
    return BalanceError(
        f"Cannot keep compiled code in {cache_folder()}: {error.strerror}. "
        "Set BALANCE_CACHE to a folder that can be written."
    )
