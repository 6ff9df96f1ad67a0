"""A proof checker for strategies in Ramsey games.

The names in `__all__` are the public API. Everything else is internal, and may change.
"""

from ramseycheck.kernel import RELEASE

__version__ = RELEASE


def __getattr__(name: str) -> object:
    """Import a name of `__init__.pyi` when it is first used, so that the command starts at once."""
    import lazy_loader  # not at the top, since the kernel runs with the standard library alone

    load, _, names = lazy_loader.attach_stub(__name__, __file__)
    return names if name == "__all__" else load(name)


def __dir__() -> list[str]:
    from ramseycheck import __all__

    return [*__all__, "__version__"]
