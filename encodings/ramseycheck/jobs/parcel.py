"""Pickling jobs. They share their claim and most of their path, which would cost more to send than to solve."""

import io
import pickle
from functools import lru_cache
from typing import Any

from ramseycheck.kernel.proofs.language.tree import Claim
from ramseycheck.kernel.proofs.path import Assume, Origin, Pick

_SHARED = (Claim, Origin, Pick, Assume)
_KEPT = 4096


class Parcels:
    """Pickles each shared value once, and has each worker unpickle it once. They are all immutable."""

    def __init__(self) -> None:
        self._packed: dict[int, tuple[object, bytes]] = {}  # while a value is kept, nothing else has its id

    def dumps(self, job: object) -> bytes:
        packed = self._packed
        if len(packed) > _KEPT:
            packed.clear()

        class Packer(pickle.Pickler):
            def reducer_override(self, value: object) -> Any:
                if not isinstance(value, _SHARED):
                    return NotImplemented
                if id(value) not in packed:
                    packed[id(value)] = value, pickle.dumps(value)
                return _unpack, (packed[id(value)][1],)

        Packer(stream := io.BytesIO()).dump(job)
        return stream.getvalue()


@lru_cache(maxsize=_KEPT)
def _unpack(data: bytes) -> object:
    return pickle.loads(data)
