"""What this process may use of the machine, within a container's or a job's limits."""

import os
from pathlib import Path

import psutil

_MEMORY_LIMIT_FILES = (
    Path("/sys/fs/cgroup/memory.max"),  # cgroup v2
    Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"),  # cgroup v1
)
_BYTES_PER_GB = 1e9


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):  # macOS and Windows lack it
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def memory_gb() -> float:
    limits = [psutil.virtual_memory().total]
    for path in _MEMORY_LIMIT_FILES:
        if not path.exists():
            continue
        limit = path.read_text().strip()
        if limit.isdigit():  # it is "max" where there is no limit
            limits.append(int(limit))
    return min(limits) / _BYTES_PER_GB
