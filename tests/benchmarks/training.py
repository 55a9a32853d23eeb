"""Compare online training with the same procedure in eager PyTorch, both on one thread.

Usage: .venv/bin/python tests/benchmarks/training.py    (needs torch, which nothing else does)
"""

import os
import sys

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np  # noqa: E402
import torch  # noqa: E402
from harness import compare_timings  # noqa: E402

from touretzky import hear, paper_rules, teach  # noqa: E402
from touretzky.chunker.model.backprop import encode_target  # noqa: E402
from touretzky.chunker.model.buffer import shift_buffer  # noqa: E402
from touretzky.chunker.model.changes import NO_CHANGE, edit_buffer  # noqa: E402
from touretzky.chunker.model.chunking import compose_chunk  # noqa: E402
from touretzky.chunker.model.network import (  # noqa: E402
    build_slot_wiring,
    decode_change,
    encode_windows,
    list_windows,
)
from touretzky.experiments.measures import plain_stream  # noqa: E402


def train_with_pytorch(network, strings):
    """Train as `hear` does, in PyTorch and without the final check.  Return β's weights."""
    shape, weights = network.shape, network.weights
    layers = [torch.tensor(x, requires_grad=True) for x in vars(weights).values()]
    input_weights, alpha, beta = layers
    optimiser = torch.optim.SGD(layers, lr=network.hyperparameters.rate)
    wiring = torch.tensor(build_slot_wiring(shape.modules, shape.window))
    # The gradient of twice the cross-entropy is the paper's error, with no derivative term.
    loss = torch.nn.BCEWithLogitsLoss(reduction="sum")

    def encode_buffer(buffer):
        return torch.from_numpy(encode_windows(list_windows(buffer[-shape.span :], shape.window)))

    @torch.no_grad()
    def predict_change(inputs):
        module_outputs = torch.sigmoid(inputs @ input_weights) @ alpha
        return decode_change(
            torch.tanh(wiring @ module_outputs.view(wiring.shape[1], -1) / 2).numpy()
        )

    def make_target_tensor(change):
        return torch.from_numpy((1 + encode_target(change, shape.window, 5, 0.5)) / 2)

    for string in map(shape.alphabet.parse_string, strings):
        buffer = shape.empty_buffer
        for symbol in string:
            buffer, changes = shift_buffer(symbol, buffer), []
            inputs = initial_inputs = encode_buffer(buffer)
            while change := predict_change(inputs):
                changes.append(change)
                inputs = encode_buffer(buffer := edit_buffer(change, buffer))
            alpha_change = changes[0] if changes else NO_CHANGE
            beta_change = compose_chunk(*changes[:2], shape.window) if changes[1:] else alpha_change
            rule_activations = torch.sigmoid(initial_inputs[-1] @ input_weights)
            optimiser.zero_grad()
            (
                2
                * (
                    loss(rule_activations @ alpha, make_target_tensor(alpha_change))
                    + loss(rule_activations @ beta, make_target_tensor(beta_change))
                )
            ).backward()
            optimiser.step()
    return beta.detach().numpy()


def main():
    torch.set_num_threads(1)
    network, strings = teach(paper_rules), sum(plain_stream("ACD", 7), [])
    max_difference = np.abs(
        hear(strings, network=network).weights.beta - train_with_pytorch(network, strings)
    ).max()
    print(f"{sum(map(len, strings)):,} symbols; β's weights differ by {max_difference:.0e}")
    jobs = (lambda: hear(strings, network=network)), (lambda: train_with_pytorch(network, strings))
    return not (compare_timings("versus PyTorch", *jobs, 0.25) and max_difference < 0.01)


if __name__ == "__main__":
    sys.exit(main())
