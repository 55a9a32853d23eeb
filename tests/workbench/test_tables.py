"""Test that every row of a table is used or reported."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from touretzky import TouretzkyError, check, derive_file, read_language

DEVOICING = read_language("[-sonorant] -> [-voice] / _ #")


@pytest.fixture(scope="module")
def write_file(tmp_path_factory):
    def write_file(text, file=tmp_path_factory.mktemp("tables") / "table.csv"):  # noqa: B008
        file.write_bytes(text.encode())
        return file

    return write_file


@pytest.mark.parametrize(
    "text, total, failure_lines",
    [
        ("underlying,surface\nrad,rad\nunderlying,surface,gloss\nbab,bap,x\n", 2, [2]),
        ("underlying,surface\nrad,rat\n\nSurface,Underlying\nbap,bab\nbab,bab\n", 3, [6]),
        ("no,underlying,surface\n# 1,rad,rat\n# 2,bab,bab\n#,lod,lot\n", 3, [3]),
        ("#\tunderlying\tsurface\n#1\trad\trad\n# a note\n", 1, [2]),
        ('gloss,underlying,surface\n# from a book, page 4\n"# a, b",,\nx,rad,rat\n', 1, []),
        ("underlying,surface\n# rad,rad\nbab,bap\n", 1, []),
        ("underlying,surface\nsurface,surface\nunderlying,underlyink\n", 2, []),
        ('underlying,surface,note\nrad,rat,"see\np. 1, 2, 3"\nbab,bab,x\n', 2, [4]),
        ('underlying,surface,note\nrad,rat,"a\n# b"\nbab,bab,"c\n"\nlod,lod,\n', 3, [4, 6]),
        ('"A title\non two lines"\nunderlying,surface,"long\nnote"\nrad,rad\n', 1, [5]),
        ("Nouns, from a book\n2027,draft\nunderlying,surface\nrad,rat\n", 1, []),
    ],
)
def test_check_counts_every_row(write_file, text, total, failure_lines):
    report = check(DEVOICING, write_file(text))
    assert (report.total, [failure.line for failure in report.failures]) == (total, failure_lines)


@pytest.mark.parametrize(
    "text, expected",
    [
        ("dom\nlod\nunderlying\nbob\n", "dom lod underlying bob"),
        ("Some nouns\nunderlying\nlod\nsurface\n", "lod surface"),
        ("underlying,surface\nrad,rat\nsurface,underlying\nlot,lod\n", "rad lod"),
        ("underlying,gloss\nrad,wheel\ngloss,underlying\nice,lod\n", "rad lod"),
        ("underlying,gloss\nrad,underlying\nlod,ice\n", "rad lod"),
        ("underlying\nrad\nunderlying,surface\nlod,lot\n", "rad lod"),
    ],
)
def test_derive_file_reads_underlying_column_of_every_row(write_file, text, expected):
    assert [x.underlying for x in derive_file(DEVOICING, write_file(text))] == expected.split()


@pytest.mark.parametrize(
    "text, message",
    [
        ('underlying,surface,gloss\nrad,rat,"wheel\nlod,lod\ndom,dom', "line 2: a quotation"),
        ('underlying,surface,gloss\nrad,rat,"wheel\nlod,lod,"ice"\n', "line 2: a quotation"),
        ('underlying\tgloss\tsurface\nrad\t"\trat\nlod\t"\tlod\n', "line 2: a quotation"),
        ('gloss,underlying,surface\n",rad,rad\n",dom,dom\n', "line 2: a quotation"),
        ('underlying,surface\n# a,"b\nrad,rad\n# c"\ndom,dom\n', "line 2: a quotation"),
        ("taN+pa,tampa\nunderlying,surface\nzub,zup\n", "line 1: this appears to be a data row"),
        ("rad,rat\nno,gloss,underlying,surface\n", "line 1: this appears to be a data row"),
        (
            "dom,dom\nlod,lod\nunderlying,surface\nzub,zup\n",
            "line 1: this appears to be a data row",
        ),
        ("underlying,surface\nrad,rat\nunderlying,surface,surface\n", "line 3: .* 2 columns"),
    ],
)
def test_check_rejects_table_that_would_lose_rows(write_file, text, message):
    with pytest.raises(TouretzkyError, match=message):
        check(DEVOICING, write_file(text))


NOTE_STRATEGY = st.text('ab1 #",;\t\n', max_size=8).map(lambda text: f"x{text}")


@given(
    st.lists(st.tuples(NOTE_STRATEGY, NOTE_STRATEGY), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
)
def test_check_reads_every_row_from_csv_writer(write_file, rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(
        [["no", "underlying", "surface", "note"], *([a, "rad", "rat", b] for a, b in rows)]
    )
    report = check(DEVOICING, write_file(text.getvalue()))
    assert report.derived == report.total == len(rows)


@pytest.mark.parametrize(
    "rule, word, form, is_match",
    [
        ("k -> [+voice +spread-glottis] / # _", "ka", "ɡʰa", True),
        ("d -> t", "da", "d̥a", True),
        ("(:segment š ʃ) (s -> ʃ)", "sa", "ša", True),
        ("r -> [+stress]", "krv", "kŕv", True),
        ("d -> t", "da", "tá", False),
        ("d -> n", "da", "ña", False),
        ("(:segment ng ŋ)", "a ŋ a", "a n g a", False),
        ("(:segment ng ŋ)", "an#ga", "an#ga", True),
        ("a -> i", "ta", "teʲ", False),
    ],
)
def test_check_compares_features(write_file, rule, word, form, is_match):
    assert check(rule, write_file(f"underlying,surface\n{word},{form}\n")).derived == is_match
