"""Results written out, one module a format."""
