"""Forms as strings with one character per segment, so that they are cheap to combine and hash."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from touretzky.common.arrays import split_blocks
from touretzky.manymaps.array_engine.levels import Words
from touretzky.manymaps.array_engine.symbol_table import EDGE, NULL, OPEN_END, SymbolTable
from touretzky.manymaps.array_engine.text.lexer import ParsedLines
from touretzky.manymaps.batch import DerivationConfig
from touretzky.manymaps.results import ENTRY_BLOCK_SIZE
from touretzky.manymaps.variants import generate_runs
from touretzky.phonology.segments.segment import Segment

Form = str  # each code point is the ID of a segment, and equal features have equal IDs
WORD_EDGE, BOUNDARY = chr(EDGE), chr(OPEN_END)


class FormCodec:
    """A conversion of segments to forms, and of forms to text, for one `symbol_table`."""

    def __init__(self, symbol_table: SymbolTable) -> None:
        self.symbol_table = symbol_table
        self.spellings = {EDGE: "# ", OPEN_END: "+ "}

    def encode_segment(self, segment: Segment | None) -> Form:
        """Return the form of `segment`.  The first segment with its features gives the spelling."""
        if segment is None:
            return ""
        segment_id = self.symbol_table.intern_segment(segment)
        code = self.symbol_table.canonical_ids.function(segment_id)
        self.spellings.setdefault(code, f"{segment} ")
        return chr(code)

    def encode_lines(self, lines: ParsedLines, words: Words) -> list[Form]:
        """Return the form of each entry in `words`, which derive from `lines`."""
        codes = self.symbol_table.canonical_ids(words.segments).astype("<u2")
        codes[words.edges] = EDGE
        codes[words.edges[lines.starts_line]] = NULL
        return codes.tobytes().decode("utf-16-le").split(chr(NULL))[1:-1]

    def spell_segmented(self, form: Form) -> str:
        return form.translate(self.spellings).rstrip()

    def spell_form(self, form: Form) -> str:
        return self.spell_segmented(form).replace(" ", "").replace("#", " ")

    def derive_forms(
        self, config: DerivationConfig, forms: Sequence[Form]
    ) -> Iterator[tuple[Form, Form | None]]:
        """Yield each of `forms` with each of its outputs under `config`, or None for a failure."""
        for block in split_blocks(list(forms), ENTRY_BLOCK_SIZE):
            entries = list(map(self.spell_segmented, block))
            batches = (
                (
                    ([block[run.entry_index] for run in runs], batch)
                    for runs, batch in generate_runs(config, entries, True)
                )
                if config.language.optional_rule_names
                else [(block, config.derive_batch(entries, True))]
            )
            for inputs, batch in batches:
                outputs: list[Form | None] = [*self.encode_lines(batch.lines, batch.stages[-1])]
                for index in batch.error_causes:
                    outputs[index] = None
                yield from zip(inputs, outputs, strict=True)


def insert_boundaries(form: Form, indexes: Iterable[int], max_count: int) -> Iterator[Form]:
    """Yield `form` with a morpheme boundary before each choice of up to `max_count` `indexes`."""
    gaps = list(indexes)
    for count in range(max_count + 1):
        for chosen in combinations(gaps, count):
            spans = zip((0, *chosen), (*chosen, None), strict=True)
            yield BOUNDARY.join(form[start:end] for start, end in spans)
