"""Text formatting shared by the result classes."""


def format_count(count: int, noun: str) -> str:
    """Return `count` followed by `noun`, pluralized unless `count` is 1."""
    return f"{count:,} {noun}{'s' * (count != 1)}"
