"""The checks. They know no language."""
