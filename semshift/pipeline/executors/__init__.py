"""Where a build's tasks run: on this machine's threads, or on a Dask scheduler's workers."""
