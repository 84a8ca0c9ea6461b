import time
from statistics import median


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def side_by_side(ours, peer, budget=1.0, least=3):
    """Median seconds of each. They take turns, so that a slow spell of the machine hits both."""
    times = []
    while len(times) < least or (sum(map(sum, times)) < budget and len(times) < 40):
        # The first call after the other's turn pays for cold caches and spinning threads.
        times.append([(work(), seconds(work))[1] for work in (ours, peer)])
    return tuple(map(median, zip(*times, strict=True)))


def header(*titles):
    line(*titles)
    print("|---" * len(titles) + "|")


def line(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def compared(name, ours, peer, target):
    line(name, f"{ours * 1e3:,.1f} ms", f"{peer * 1e3:,.1f} ms", f"{peer / ours:.1f}x", target)
