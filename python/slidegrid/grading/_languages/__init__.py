"""Build a submission and talk to it: calls, a console transcript, or a compiled driver."""
