"""Makes the first compile several times as fast, by compiling each helper only once.

Numba links every function with all that it calls, optimises the lot and turns it into machine
code, so the bottom of a call tree is compiled again at each level. A function that only compiled
code calls needs none of that. These pipelines keep its LLVM code as it is, and hand it over, with
that of its callees, when a function that Python calls is linked. There they are made private, which
lets LLVM see what each one reads and writes, and that it cannot fail.
"""

from functools import cache
from typing import Any

from llvmlite import binding
from numba import config, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

_HOOKS = ("add_linking_library", "_optimize_final_module", "_get_module_for_linking")

# Numba spells out a record's type, field by field, for log lines that it then throws away.
types.Record.__repr__ = cache(types.Record.__repr__)


class _Deferred(JITCodeLibrary):  # type: ignore[misc]
    _final_module: Any

    def __init__(self, codegen: Any, inline: bool) -> None:
        super().__init__(codegen, "kernel")
        self.inline = inline
        self.callees: dict[Any, None] = {}
        self.code = b""

    def add_linking_library(self, library: Any) -> None:
        self.callees[library] = None

    def _optimize_final_module(self) -> None:
        """Put the code aside, and leave only the globals that numba looks up."""
        module = self._final_module
        for function in module.functions:
            if function.linkage.name == "external" and not function.is_declaration:
                function.linkage = "linkonce_odr"
                function.add_function_attribute("alwaysinline" if self.inline else "noinline")
        self.code = module.as_bitcode()
        kept = [str(each) for each in module.global_variables if each.linkage.name == "common"]
        header = str(self._codegen._create_empty_module(self.name))
        self._final_module = binding.parse_assembly("\n".join([header, *kept]))

    def _get_module_for_linking(self) -> Any:
        """Callers are linked first, since LLVM drops what nothing calls yet."""
        callees_first: dict[Any, None] = {}

        def visit(library: Any) -> None:
            if library not in callees_first:
                for callee in getattr(library, "callees", ()):
                    visit(callee)
                callees_first[library] = None

        visit(self)
        module = binding.parse_bitcode(self.code)
        for library in reversed(list(callees_first)[:-1]):
            if isinstance(library, _Deferred):
                module.link_in(binding.parse_bitcode(library.code))
            else:
                module.link_in(library._get_module_for_linking(), preserve=True)
        return module


class _Linked(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        """Loops too short to vectorise are not unrolled either; numba has no option for that."""
        for function in self._final_module.functions:
            if function.linkage.name == "linkonce_odr":
                function.linkage = "internal"
        if config.LOOP_VECTORIZE:
            super()._optimize_final_module()
            return
        options = binding.create_pipeline_tuning_options(speed_level=config.OPT)
        options.loop_vectorization = options.slp_vectorization = options.loop_unrolling = False
        builder = binding.create_pass_builder(self._codegen._tm, options)
        builder.getModulePassManager().run(self._final_module, builder)


class Entry(Compiler):  # type: ignore[misc]
    """For a function that Python calls."""

    def define_pipelines(self) -> Any:
        self.state.library = _Linked(self.state.targetctx.codegen(), "entry")
        self.state.library.enable_object_caching()
        return super().define_pipelines()


class Called(Compiler):  # type: ignore[misc]
    """Should numba rename its hooks, this is its usual pipeline: slower, and as correct."""

    inline = False

    def define_pipelines(self) -> Any:
        if all(hasattr(JITCodeLibrary, hook) for hook in _HOOKS):
            self.state.library = _Deferred(self.state.targetctx.codegen(), self.inline)
        return super().define_pipelines()


class Inlined(Called):
    """Numba's own `forceinline` would compile a callee again for each kind of caller."""

    inline = True
