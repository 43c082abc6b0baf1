"""Timing several pieces of work fairly."""

import gc
import time
from statistics import mean, median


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


def tenfold(small, big):
    """The small work has ten turns for each of the big one's, so that both are as likely to meet a busy spell."""
    *usual, large = medians(dict.fromkeys(range(10), small) | {"big": big}, 3).values()
    return mean(usual), large
