"""`ramseycheck list`: the bundled proofs."""

from collections.abc import Iterator

from ramseycheck.commands.api import Report, Response, command
from ramseycheck.script.catalogue import bundled, describe, papers


@command(Report.of)
def list_proofs() -> Response:
    """Name the bundled proofs and their parameters: `ramseycheck list`."""
    # No script is run, so that this answers at once.
    proofs, default = [(name, *describe(path), path) for name, path in bundled().items()], papers()

    def lines() -> Iterator[str]:
        for name, text, given, path in proofs:
            parameters = ", ".join(key if value is None else f"{key}={value}" for key, value in given.items())
            title = f"{name} ({parameters})" if given else name
            yield title if path in default else f"{title}, only when named"
            yield f"  {text}"
        yield from ("", f"The scripts are in {default[0].parent}")

    listed = [
        {"name": name, "result": text, "parameters": given, "path": str(path), "default": path in default}
        for name, text, given, path in proofs
    ]
    return Response({"proofs": listed}, lines)
