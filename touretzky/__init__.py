"""Touretzky's "Rules and Maps in Connectionist Symbol Processing" (1989).

The public API.  Each name loads its module on first use, so the REPL starts without numpy.
"""

from importlib import import_module
from typing import Any

import hy  # noqa: F401  (lets Python import Hy files)

from touretzky.chunker import macros as _chunker_macros
from touretzky.manymaps.catalog import LANGUAGE_NAMES
from touretzky.phonology import macros as _phonology_macros
from touretzky.syntax import macros as _syntax_macros

# Equivalent to hy.macros.require, without its slow inspection of the stack.
_hy_macros = vars(_chunker_macros)["_hy_macros"] | vars(_phonology_macros)["_hy_macros"]
_hy_reader_macros = vars(_syntax_macros)["_hy_reader_macros"]

# For each topic of (apropos), the modules and the public names that they define.
PUBLIC_API = {
    "The first paper: rules and chunks": {
        "api": "demo",
        "chunker.api.chunking": "chunk practice use_chunks hear",
        "chunker.macros": "defrules",
        "chunker.api.networks": "teach rewrite read_rules paper_rules use current_network",
    },
    "Inside a network": {
        "chunker.api.inspection": "chunks rule_units find_rule_units get_activations show_weights"
        " show_curve save_network load_network change compose apply_change compose_by_units",
    },
    "The laboratory": {
        "chunker.api.laboratory": "plain_stream snapshots score tune lesion add_noise",
        "experiments.findings": "replicate",
    },
    "The second paper: many maps": {
        "manymaps.api": "derive build_machine show_map features",
        "manymaps.inversion.api": "find_underlying",
        "phonology.macros": "deflanguage",
        "phonology.api": "read_language",
    },
    "Languages": {f"manymaps.languages.{name}": name for name in LANGUAGE_NAMES},
    "Word lists": {
        "workbench.api.word_lists": "derive_file check",
        "workbench.api.analysis": "interactions orderings place_levels",
        "api": "write_table",
    },
    "Learning a language": {
        "induction.api": "induce solve_paradigm",
        "learned_levels.api": "learn_level chunk_level",
    },
    "The REPL": {"repl.grading.api": "grade_submissions", "common.errors": "TouretzkyError"},
}
_MODULES_BY_NAME = {
    name: module
    for modules in PUBLIC_API.values()
    for module, names in modules.items()
    for name in names.split()
    if name not in _hy_macros
}
__all__ = list(_MODULES_BY_NAME)


def __getattr__(name: str) -> Any:
    if name not in _MODULES_BY_NAME:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES_BY_NAME[name]}"), name)


def __dir__() -> list[str]:
    return __all__
