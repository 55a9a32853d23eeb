"""Map standard machine-learning terms to the public API, for apropos and name suggestions."""

import re

# Synonymous terms, and the related functions with the closest match first.
SEARCH_TERMS = {
    "train": "teach practice hear chunk learn-level",
    "fit": "teach induce",
    "backprop backpropagation gradient": "teach practice tune",
    "hyperparameter learning-rate": "tune teach",
    "predict prediction inference": "rewrite derive demo",
    "hidden": "rule-units get-activations show-weights lesion",
    "activation": "get-activations rule-units demo",
    "architecture competitive": "teach",
    "confidence rehearsal": "hear",
    "weight": "show-weights add-noise",
    "loss": "show-curve score",
    "epoch": "show-curve snapshots",
    "accuracy": "score check",
    "ablate ablation": "lesion add-noise",
    "checkpoint": "save-network load-network snapshots",
    "plot": "show-curve show-weights show-map",
}


def find_related_functions(query: str) -> list[str]:
    """Return the function names for `query`, a lower-case search term or an inflection of one."""
    for terms, names in SEARCH_TERMS.items():
        if re.fullmatch(f"({'|'.join(terms.split())})(s|es|t?ed|t?ing)?", query):
            return names.split()
    return []
