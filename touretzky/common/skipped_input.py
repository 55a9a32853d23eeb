"""The columns and rows of an input table that were not used, so that none is skipped silently."""

import sys

from touretzky.common.progress import suspend_progress_bar

MAX_LISTED_ITEMS = 20
MAX_LABEL_LENGTH = 40


class SkipLog:
    """Skipped columns by name or number, and skipped rows by kind and line number."""

    def __init__(self) -> None:
        self.labels: dict[str, list[str]] = {}
        self.unlisted_counts: dict[str, int] = {}

    def add_column(self, index: int, name: str) -> None:
        """Record the column at zero-based `index`; `name` is its header cell, which may be ''."""
        self._add_label("column", repr(name[:MAX_LABEL_LENGTH]) if name else str(index + 1))

    def add_row(self, kind: str, line: int) -> None:
        """Record the row on `line`; `kind` is a noun phrase such as 'title'."""
        self._add_label(f"{kind} on line", str(line))

    def _add_label(self, kind: str, label: str) -> None:
        labels = self.labels.setdefault(kind, [])
        if label in labels:
            return
        if len(labels) < MAX_LISTED_ITEMS:
            labels.append(label)
        else:
            self.unlisted_counts[kind] = self.unlisted_counts.get(kind, 0) + 1

    def __str__(self) -> str:
        return "; ".join(map(self._format_kind, self.labels))

    def __repr__(self) -> str:
        return f"#<skipped: {str(self) or 'nothing'}>"

    def _format_kind(self, kind: str) -> str:
        labels, unlisted_count = self.labels[kind], self.unlisted_counts.get(kind)
        suffix = f" and {unlisted_count:,} more" if unlisted_count else ""
        return f"{kind}{'s' * (len(labels) > 1)} {', '.join(labels)}{suffix}"

    def print_note(self, file_name: str) -> None:
        """Print what was skipped in `file_name`, if anything, on standard error."""
        if self.labels:
            with suspend_progress_bar(sys.stderr):
                print(f"Skipped in {file_name}: {self}", file=sys.stderr)
