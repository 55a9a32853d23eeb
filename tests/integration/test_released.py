"""Files written by earlier releases still load.  The fixtures are never regenerated."""

import numpy as np
import pytest
from command_line import ROOT, run_touretzky

from touretzky import load_network, save_network

RELEASED_DIRECTORY = ROOT / "tests/released"


@pytest.mark.parametrize("commit", ["478441c", "d6bdfc1"])
def test_released_transcript_replays(commit):
    result = run_touretzky("diff", "--exact", "session.txt", cwd=RELEASED_DIRECTORY / commit)
    assert (result.stdout, result.stderr) == ("session.txt: ok\n", "")


@pytest.mark.parametrize(
    "path", sorted(RELEASED_DIRECTORY.glob("*/*.npz")), ids=lambda path: path.stem
)
def test_released_network_round_trips_every_field(path, tmp_path):
    copy_path = tmp_path / path.name
    copy_path.write_bytes(path.read_bytes())
    save_network(copy_path, load_network(path), overwrite=True)
    with np.load(path) as old, np.load(copy_path) as new:
        assert [field for field in old if not np.array_equal(old[field], new[field])] == []
