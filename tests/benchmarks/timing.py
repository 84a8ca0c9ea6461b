import time
from statistics import median
from typing import NamedTuple

misses = []  # a sentence for each figure that has missed its target


class Target(NamedTuple):
    limit: float
    unit: str
    is_floor: bool

    def is_met_by(self, value):
        return value >= self.limit if self.is_floor else value <= self.limit

    def __str__(self):
        return f"{'at least' if self.is_floor else 'at most'} {self.limit:,g}{self.unit}"


def at_least(limit, unit="x"):
    return Target(limit, unit, is_floor=True)


def at_most(limit, unit="x"):
    return Target(limit, unit, is_floor=False)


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


def judged(name, value, target, *details):
    """Prints a row: the name, any details, the figure and its target. A miss is remembered."""
    figure = f"{value:,.{0 if value >= 30 else 2}f}{target.unit}"
    verdict = str(target)
    if not target.is_met_by(value):
        misses.append(f"{name}: {figure}, not {target}")
        verdict += ": missed"
    line(name, *details, figure, verdict)


def milliseconds(time):
    return f"{time * 1e3:,.1f} ms"


def compared(name, ours, peer, target=None):
    """Prints how many times faster ours is, which is to be at least `target`."""
    times = milliseconds(ours), milliseconds(peer)
    if target is None:
        line(name, *times, f"{peer / ours:.2f}x", "")
    else:
        judged(name, peer / ours, at_least(target), *times)


def as_long_as(name, ours, peer, target):
    """Prints how many times as long ours takes, which is to be at most `target`."""
    judged(name, ours / peer, at_most(target), milliseconds(ours), milliseconds(peer))
