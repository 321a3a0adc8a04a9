"""The language of sums. One is parsed with `ast` and built from fixed parts, and is never run."""
