"""The methods. Each file here defines one, and marks its class with `@register`."""

import pkgutil
from importlib import import_module
from typing import TypeVar

from kmeans_gui.engine.method import Method, Parameter
from kmeans_gui.errors import InputError
from kmeans_gui.i18n import tr

_Method = TypeVar("_Method", bound=type[Method])
METHODS: dict[str, type[Method]] = {}


def register(method: _Method) -> _Method:
    every: list[type[Method]] = [*METHODS.values(), method]
    ranked = sorted(every, key=lambda each: each.rank)
    METHODS.clear()
    METHODS.update((each.name, each) for each in ranked)
    return method


def method_named(name: str) -> type[Method]:
    if name not in METHODS:
        raise InputError(
            tr("Unknown method {name!r}: choose from {names}.", name=name, names=", ".join(METHODS))
        )
    return METHODS[name]


def all_parameters() -> dict[str, Parameter]:
    return {each.name: each for method in METHODS.values() for each in method.parameters}


for _module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
