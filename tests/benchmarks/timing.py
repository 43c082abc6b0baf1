"""Timing several pieces of work fairly."""

import gc
import time
from statistics import median


def medians(works, runs):
    """The median seconds that each work takes. They take turns, so that a busy spell falls on all of them."""
    times = {name: [] for name in works}
    for _ in range(runs):
        for name, work in works.items():
            gc.collect()
            start = time.perf_counter()
            made = work()
            times[name].append(time.perf_counter() - start)
            del made  # freeing it is not part of the work
    return {name: median(each) for name, each in times.items()}


def seconds(work, runs):
    return medians({"": work}, runs)[""]
