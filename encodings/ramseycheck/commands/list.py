"""`ramseycheck list`: the bundled proofs and the stored results."""

from collections.abc import Iterator

from ramseycheck.commands.api import Report, Response, command
from ramseycheck.script.catalogue import STORED, bundled, describe, papers, stored


@command(Report)
def list_proofs() -> Response:
    """Name the bundled proofs, their parameters, and the stored results: `ramseycheck list`."""
    # No script is run, so that this answers at once.
    proofs, default = [(name, *describe(path), path) for name, path in bundled().items()], papers()

    def lines() -> Iterator[str]:
        for name, text, given, path in proofs:
            parameters = ", ".join(key if value is None else f"{key}={value}" for key, value in given.items())
            title = f"{name} ({parameters})" if given else name
            yield title if path in default else f"{title}, only when named"
            yield f"  {text}"
        yield from ("", f"The scripts are in {default[0].parent}")
        yield from ("", "Stored results, for `verify`, `play` and `draw`:")
        for name, text in STORED.items():
            yield from (name, f"  {text}")
        yield from ("", f"Their certificates are in {stored()[name].parent}")

    listed = [
        {"name": name, "result": text, "parameters": given, "path": str(path), "default": path in default}
        for name, text, given, path in proofs
    ]
    results = [{"name": name, "result": STORED[name], "path": str(path)} for name, path in stored().items()]
    return Response({"proofs": listed, "stored": results}, lines)
