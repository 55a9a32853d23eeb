"""The second paper: "Towards a Connectionist Phonology: The 'Many Maps' Approach".

derivation.hy  M, P and F, and when each type of rule fires.  Start here.
engine.py      the operations that this schedule needs from an engine
network/       the paper's engine: threshold units and weights
machine/       that network as users run, inspect and damage it
array_engine/  an engine that derives many words at once
conflicts.hy   the result of several requests for one segment
batch.hy       the derivation of a list of entries, from text to text
variants.hy    the same with optional rules
inversion/     the underlying forms of a surface form
results.hy     the values that `derive` returns
languages/     the built-in languages
"""
