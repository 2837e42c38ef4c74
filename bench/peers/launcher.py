"""Runs a command, and prints its seconds, its CPU seconds and its peak memory in MB.

A child starts with its parent's peak, so the parent must be this small: run it with `python -IS`.
"""

import os
import sys
import time

start = time.perf_counter()
# The command's output joins its errors, so that only the figures are on stdout.
child = os.posix_spawn(
    sys.argv[1], sys.argv[1:], os.environ, file_actions=[(os.POSIX_SPAWN_DUP2, 2, 1)]
)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)
sys.exit(status != 0)
