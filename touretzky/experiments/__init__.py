"""Experiments on the claims and open questions of the report. Each is also a script."""

from collections.abc import Callable, Mapping
from pathlib import Path

# In output order.  Each module has a function `findings`, from a range of seeds to a list.
EXPERIMENTS = """
    printouts plain_stream bigger_chunks confidence composer typical_input retention phoneme_stream
    devices small_training_set plasticity rehearsal
    four_rule_chain shared_rule variable_length variables practice_curve law_of_practice
    chunk_order shared_units fragility competitive_chunker
    frequency overgeneralisation degradation languages constraints
    map_wiring machine_lesions clustering shifted_input bridge circle
""".split()

# The experiments that run if none is named.  Together they must take under 25 CPU-seconds a seed.
DEFAULT_EXPERIMENTS = """
    printouts composer small_training_set four_rule_chain shared_rule variable_length variables
    practice_curve degradation languages constraints
    map_wiring machine_lesions clustering shifted_input
""".split()

# These two lists let the options and output paths be checked before an experiment runs.
CHARTED_EXPERIMENTS = """
    plain_stream confidence retention devices small_training_set plasticity rehearsal
    four_rule_chain practice_curve law_of_practice fragility
    frequency overgeneralisation degradation map_wiring machine_lesions clustering circle
""".split()
UNSEEDED_EXPERIMENTS = ["composer", "languages", "constraints"]

# A front end puts here the function that evaluates one of its scripts and returns the globals.
script_loaders: list[Callable[[Path], Mapping[str, object]]] = []
