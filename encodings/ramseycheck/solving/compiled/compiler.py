"""How the searches are compiled and cached."""

import hashlib
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, cached_property, partial
from operator import attrgetter
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar, cast, get_type_hints

import numba
import numpy as np
from numba.core import cgutils, serialize
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

Function = TypeVar("Function", bound=Callable[..., object])

integer = cast(Callable[[Any], int], np.int64)
"""A signed machine word. Arguments pass through it, or numba would compile a helper again for each constant."""
float32 = cast(Callable[[float], float], np.float32)

# Compiled code allocates nothing, so it needs no reference counts.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_njit: Any = numba.njit
_extending: Any = numba.extending
_may_compile = ContextVar("may_compile", default=True)
_PLAIN_TYPES = {
    int: numba.int64,
    bool: numba.boolean,
    type(None): numba.void,
    tuple[int, int]: numba.typeof((0, 0)),
}


class _NotCompiled(Exception):
    pass


class _HelperLibrary(JITCodeLibrary):
    """Code that is only linked into its callers.

    numba would optimise it and turn it into machine code, and do both again for each function above it.
    """

    codegen = SimpleNamespace(set_env=lambda *_: None)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _HelperCompiler(Compiler):
    def define_pipelines(self) -> Any:
        self.state.library = _HelperLibrary(self.state.targetctx.codegen(), "helper")  # type: ignore[no-untyped-call]
        return super().define_pipelines()  # type: ignore[no-untyped-call]


def primitive(generate: Callable[[Any, Any], Any], result: object = numba.int64) -> Callable[[Function], Function]:
    """Mark a function of one machine word. Compiled code has the instructions that `generate` gives in its place."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return generate(builder, context.cast(builder, values[0], signature.args[0], numba.int64))

    def mark(function: Function) -> Function:
        _extending.type_callable(function)(lambda _: lambda value: result)
        _extending.lower_builtin(function, numba.types.Any)(lower)
        return function

    return mark


@primitive(lambda builder, word: builder.cttz(word, cgutils.false_bit))
def trailing_zeros(value: int) -> int:
    return int(value & -value).bit_length() - 1


def helper(function: Function) -> Function:
    """Mark a function that is compiled only as part of its callers. Python runs it as it is."""
    code = _njit(no_cpython_wrapper=True, pipeline_class=_HelperCompiler, **_OPTIONS)(function)
    vars(function).update(code=code, _numba_type_=numba.typeof(code))
    return function


def entry(function: Function) -> Function:
    """Mark a function that Python may call too. It is compiled on first use, with its helpers, and kept on disk."""
    return cast(Function, _Entry(function))


def prepare(*entries: Callable[..., object]) -> None:
    """Compile or load these entries now, so that no time limit pays for it."""
    for each in entries:
        cast(_Entry, each).code  # noqa: B018


def is_compiled(function: Callable[..., object]) -> bool:
    """Whether this entry has been compiled before, so that it should only need loading."""
    dispatcher = cast(_Entry, function).dispatcher
    folder, name = dispatcher.stats.cache_path, dispatcher.py_func.__qualname__
    return bool(dispatcher.signatures or (folder and any(Path(folder).glob(f"*{name}*"))))


@contextmanager
def only_loading() -> Iterator[None]:
    """Leave the block at the first entry that would have to be compiled."""
    token = _may_compile.set(False)
    try:
        with suppress(_NotCompiled):
            yield
    finally:
        _may_compile.reset(token)


@contextmanager
def interpreted(*entries: Callable[..., object]) -> Iterator[None]:
    """Let Python run these entries as they are, on a `plain` record. That is hundreds of times slower."""
    for each in entries:
        cast(_Entry, each).code = partial(_run, cast(_Entry, each).dispatcher.py_func)
    try:
        with np.errstate(over="ignore"):
            yield
    finally:
        for each in entries:
            del cast(_Entry, each).code


def _run(function: Callable[..., object], *arguments: object) -> object:
    """Call a function, and return a Python number as its compiled code does."""
    return np.asarray(function(*arguments)).item()


class _Entry:
    """A function with one signature, which its annotations give. So numba compiles no version for each literal."""

    def __init__(self, function: Callable[..., object]) -> None:
        self._function = function

    @cached_property
    def dispatcher(self) -> Any:
        function = self._function
        # numba notices a change to the function's own file only, so the cache's name stands for its whole folder.
        function.__qualname__ += "_" + fingerprint(Path(function.__code__.co_filename).parent)
        return cached(function, **_OPTIONS)

    @cached_property
    def _compiled(self) -> Any:
        if not (_may_compile.get() or is_compiled(cast(Any, self))):
            raise _NotCompiled
        *arguments, result = map(_numba_type, get_type_hints(self._function, include_extras=True).values())
        self.dispatcher.compile(result(*arguments))
        self.dispatcher.disable_compile()
        return self.dispatcher

    @property
    def _numba_type_(self) -> object:
        """What compiled code calls."""
        return numba.typeof(self._compiled)

    @cached_property
    def code(self) -> object:
        """What Python calls. It skips numba's choice of a signature, which costs more than most calls."""
        return self._compiled.get_overload(self._compiled.signatures[0])

    __call__ = property(attrgetter("code"))


def _numba_type(annotation: Any) -> Any:
    """Return numba's type for a record, a plain Python type, or one that is `Annotated` with it."""
    if hasattr(annotation, "__metadata__"):
        return annotation.__metadata__[0]
    return annotation._numba_type_ if hasattr(annotation, "_numba_type_") else _PLAIN_TYPES[annotation]


@cache
def fingerprint(folder: Path) -> str:
    """Return a hash that changes whenever the compiled code in this folder does."""
    sources = [*sorted(folder.glob("*.py")), *sorted(Path(__file__).parent.glob("*.py"))]
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:12]


def cached(function: Callable[..., object], **options: object) -> Any:
    """Return numba's dispatcher. A cache that is damaged or cannot be written, as on a full disk, costs only time."""
    dispatcher = _njit(**options)(function)
    with suppress(RuntimeError):  # no folder can be written to
        dispatcher.enable_caching()
        dispatcher._cache._cache_file = _CheckedFiles(dispatcher._cache._cache_file)
    return dispatcher


class _CheckedFiles:
    """numba's files for one function, with a hash of each entry: damaged machine code would be run as it is."""

    def __init__(self, files: Any) -> None:
        self._files = files

    def load(self, key: object) -> object:
        try:
            if (stored := self._files.load(key)) is None:
                return None
            digest, packed = stored
            if digest != hashlib.sha256(packed).digest():
                return None
            # Two processes that save at once can give one file to different keys.
            its_key, code = pickle.loads(packed)
            return code if its_key == key else None
        except Exception:  # unpickling garbage can raise anything
            self.flush()
            return None

    def save(self, key: object, code: object) -> None:
        packed = serialize.dumps((key, code))
        with suppress(Exception):  # it reads the index first, which is still damaged if it could not be flushed
            self._files.save(key, (hashlib.sha256(packed).digest(), packed))

    def flush(self) -> None:
        with suppress(OSError):
            self._files.flush()
