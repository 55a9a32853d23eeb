"""A saved network reads no other file, and loading and training have stated limits."""

import io
import struct
import tracemalloc
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import numpy as np
import pytest

from touretzky import (
    TouretzkyError,
    current_network,
    load_network,
    read_rules,
    save_network,
    teach,
)
from touretzky.chunker.rules import rule_reader
from touretzky.chunker.storage import serialization
from touretzky.chunker.training import convergence

PHONEME_RULES = "(:alphabet t d a) \n t -> d / a _"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "network.npz"


def save_with_fields(path, network, **fields):
    save_network(path, network)
    with np.load(path) as archive:
        all_fields = dict(archive) | fields
    np.savez_compressed(path, **all_fields)


@pytest.mark.parametrize("template", ['(:features "{}")', '(deflanguage x (:features "{}"))'])
def test_load_rejects_declaration_that_references_file(path, template):
    private_path = path.with_name("grades.csv")
    private_path.write_text("student,grade\nSECRET,SECRET\n")
    declarations = ["(:alphabet t d a)", template.format(private_path.as_posix())]
    save_with_fields(
        path, teach(PHONEME_RULES), declarations=declarations, rules=np.empty((0, 2), str)
    )
    with pytest.raises(TouretzkyError, match="cannot take their :features from a file") as error:
        load_network(path)
    assert "SECRET" not in str(error.value)


@pytest.mark.parametrize(
    "name, value, shape, message",
    [
        ("rules", "A -> B", (1_000_000, 2), "field rules has 48,000,128 bytes"),
        ("rules", "A -> B", (2001, 2), "2,001 rules, and the limit is 2,000"),
        ("rules", "—" * 5001, (1, 2), "5,001 characters in one rule"),
        ("rules", "A" * 100, (1000, 2), "200,000 characters of rules"),
        ("declarations", "a", (1001,), "1,001 declarations"),
        ("symbols", "a", (501,), "501 symbols"),
        ("name", "a" * 5000, (), "field name has"),
        ("curve", np.float16(0), (1_000_001, 3), "1,000,001 curve points"),
        ("alpha", np.float16(0), (2001, 2000), "4,002,000 weights"),
        ("inputs", 0.0, (16, 0), "field alpha is missing or malformed"),
        ("rules", "a", (10**12, 0), "field rules is missing or malformed"),
        ("format", "a", (2,) * 9, "not a saved network"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_load_rejects_oversized_field(path, name, value, shape, message):
    save_with_fields(path, current_network(), **{name: np.broadcast_to(value, shape)})
    with pytest.raises(TouretzkyError, match=message):
        load_network(path)


def test_decompression_stops_at_declared_member_size(path):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        header = b"\x93NUMPY\x02\x00" + struct.pack("<I", 2**26)
        archive.writestr("rules.npy", header + bytes(2**26))
        archive.infolist()[0].file_size = 100_000
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("touretzky.chunker.storage.archive.MAX_FILE_BYTES", 2**20)
        tracemalloc.start()
        try:
            with pytest.raises(TouretzkyError, match="damaged"):
                load_network(path)
            assert tracemalloc.get_traced_memory()[1] < 2**23
        finally:
            tracemalloc.stop()


def test_load_rejects_unbounded_compression_method(path):
    save_network(path)
    with ZipFile(io.BytesIO(path.read_bytes())) as source, ZipFile(path, "w", ZIP_BZIP2) as target:
        for name in source.namelist():
            target.writestr(name, source.read(name))
    with pytest.raises(TouretzkyError, match="not a saved network"):
        load_network(path)


def test_load_rejects_too_many_archive_members(path):
    save_with_fields(path, current_network(), **{f"extra{index}": 0 for index in range(64)})
    with pytest.raises(TouretzkyError, match="over 64 members"):
        load_network(path)


def test_save_rejects_network_that_exceeds_load_limits(path, monkeypatch):
    monkeypatch.setattr(serialization, "MAX_CURVE_POINTS", 2)
    with pytest.raises(TouretzkyError, match="curve points"):
        save_network(path)
    assert not path.exists()


@pytest.mark.parametrize(
    "rules",
    ["(:groups 20 25) \n ?x -> ?x / ?a ?b ?c _", "(:alphabet p t k a i u) \n ?x -> ?x / ?y _ ?y"],
)
def test_expansion_is_bounded_when_it_yields_no_rewrite(rules, monkeypatch):
    monkeypatch.setattr(rule_reader, "MAX_EXPANSION_STEPS", 1000)
    with pytest.raises(TouretzkyError, match="more than 1,000 steps to expand"):
        read_rules(rules)


def test_rules_are_counted_before_they_are_parsed():
    with pytest.raises(TouretzkyError, match="2,001 rules, and the limit is 2,000"):
        read_rules("not a rule\n" * 2001)


@pytest.mark.slow
def test_repr_omits_chunks_if_probing_exceeds_limits(path):
    network = current_network()
    rng = np.random.default_rng(0)
    inputs, alpha = rng.normal(size=(36, 16)), 9 * rng.normal(size=(16, 77))
    save_with_fields(path, network, window=7, buffer=9, inputs=inputs, alpha=alpha, beta=alpha)
    assert repr(load_network(path)) == "#<network paper-rules: R1 R2, chunks not listed>"
    assert "not listed" not in repr(network)


def test_teach_rejects_too_many_symbols_for_window():
    with pytest.raises(TouretzkyError, match="limit of 91 symbols.* Use :window 3"):
        teach("(:groups 20 25) \n c -> e / _ d", window=7)


def test_long_evaluation_reports_progress(monkeypatch):
    descriptions = set()
    monkeypatch.setattr(
        convergence,
        "track_progress",
        lambda steps, description, _: descriptions.add(description) or steps,
    )
    teach("c -> e / _ d", window=5)
    assert "Evaluating" in descriptions
