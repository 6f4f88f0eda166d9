"""What the command exits with when it is not 0. Scripts rely on these."""

FAILED = 1
BAD_USAGE = 2
INTERRUPTED = 130  # as a shell reports SIGINT
