"""The engine for word lists: it derives many words at once by array indexing."""
