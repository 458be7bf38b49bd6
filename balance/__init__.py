"""A Monte Carlo balance analyzer for tabletop games.

    import balance

    result = balance.sweep("study.toml")
    result.cells

The public names are those of `balance.api`, which is imported when one of them is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from balance.api import *  # noqa: F403
else:

    def __getattr__(name):
        # Python also asks here for submodules that it has yet to import, such as `balance.api`.
        if name == "__all__" or not (name.startswith("_") or _is_submodule(name)):
            api = import_module("balance.api")
            if name == "__all__" or name in api.__all__:
                return getattr(api, name)
        raise AttributeError(f"module 'balance' has no attribute {name!r}")

    def __dir__():
        return [*import_module("balance.api").__all__, "__version__"]

    def _is_submodule(name):
        from importlib.util import find_spec

        return find_spec(f"balance.{name}") is not None
