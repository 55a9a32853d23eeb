"""The display of derivations does not depend on which modules have been imported."""

import pickle
import subprocess
import sys

from touretzky import derive


def test_unpickled_results_have_the_same_repr():
    results = [
        derive("r :p t -> d", "ta"),
        derive("t -> d", ["ta", "t%"]),
        derive("t -> d", ["ta", "at"], table=True),
    ]
    program = "import pickle, sys; print(ascii(repr(pickle.load(sys.stdin.buffer))))"
    output = subprocess.check_output([sys.executable, "-c", program], input=pickle.dumps(results))
    assert output.decode().strip() == ascii(repr(results))
    assert "t -> d" in repr(results[0]) and "[da]" in repr(results[2])
