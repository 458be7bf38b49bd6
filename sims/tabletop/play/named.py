"""A `Game` names its engine and its self-play as `"module:name"`. For game files, that is here.

`Engine_DIGEST` and `Practice_DIGEST` are those of the file with that digest, compiled on demand.
"""

from functools import partial
from typing import Any

from sims.tabletop.file.script import scripts
from sims.tabletop.play.engine import Engine, Practice
from sims.tabletop.translate.compiling import compiled_rules


def __getattr__(name: str) -> Any:
    kind, _, digest = name.partition("_")
    if digest not in scripts:
        raise AttributeError(name)
    compiled_rules(scripts[digest])
    return partial({"Engine": Engine, "Practice": Practice}[kind], scripts[digest])
