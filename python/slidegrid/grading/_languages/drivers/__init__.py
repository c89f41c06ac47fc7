"""The programs that run beside the code of a student, each in its own language."""
