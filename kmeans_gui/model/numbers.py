"""Numbers in words meant for reading."""

import math
from collections.abc import Iterable, Sequence

from kmeans_gui.i18n import localized, tr, trn


def number(value: float, digits: int = 4) -> str:
    """About `digits` significant digits, but never fewer than all of the whole part."""
    return localized(_in_english(value, digits))


def whole(count: int) -> str:
    return localized(f"{count:,}")


def _in_english(value: float, digits: int) -> str:
    if value == 0:
        return "0"
    exponent = math.floor(math.log10(abs(value)))
    if not -5 < exponent < max(digits + 1, 9):
        mantissa, power = f"{value:.{digits - 1}e}".split("e")
        return f"{mantissa.rstrip('0').rstrip('.') if digits > 1 else mantissa}e{int(power)}"
    decimals = max(digits - 1 - exponent, 0)
    text = f"{value:,.{decimals}f}"
    # An exact value needs no padding: 26.5, not 26.50.
    exact = decimals and abs(float(text.replace(",", "")) - value) <= abs(value) * 1e-14
    return text.rstrip("0").rstrip(".") if exact else text


def told_apart(first: float, second: float) -> tuple[str, str] | None:
    """Both with enough digits to differ; None if only rounding parts them."""
    if math.isclose(first, second, rel_tol=1e-13):
        return None

    def rounded(value: float, digits: int) -> float:
        return float(_in_english(value, digits).replace(",", ""))

    digits = next(n for n in range(4, 17) if rounded(first, n) != rounded(second, n))
    return number(first, digits), number(second, digits)


def distinct_numbers(values: Sequence[float]) -> list[str]:
    """With enough digits, up to 7, for them all to differ."""
    for digits in range(4, 8):
        texts = [number(value, digits) for value in values]
        if len(set(texts)) == len(texts):
            break
    return texts


def coordinate(value: float, spread: float) -> str:
    """With the digits that matter for a column of this spread."""
    exponent = math.floor(math.log10(spread or abs(value) or 1))
    if -5 < exponent < 8 and abs(value) < 1e15:
        return localized(f"{value:z.{max(2 - exponent, 0)}f}")
    digits = math.floor(math.log10(abs(value) or 10.0**exponent)) - exponent + 3
    return localized(f"{value:.{min(max(digits, 1), 16)}g}")


def points(n: int) -> str:
    return trn("{n} point", "{n} points", n)


def listed(items: Iterable[object], most: int = 5) -> str:
    """Such as "1, 2 and 3"."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [tr("{count:,} more", count=len(words) - most + 1)]
    if len(words) < 2:
        return "".join(words)
    return tr("{first} and {last}", first=", ".join(words[:-1]), last=words[-1])
