"""`ramseycheck infer`: inferring a script's invariants."""

import os
from typing import Annotated

from ramseycheck.check.runner import Run, Settings
from ramseycheck.check.tasks import leaves_open, load_tasks, read_settings
from ramseycheck.commands import options
from ramseycheck.commands.api import Report, Response, command
from ramseycheck.commands.options import Argument, FilePath, Option
from ramseycheck.derive.invariants.inference import infer
from ramseycheck.derive.source import SCRIPT, script_path
from ramseycheck.jobs.deadline import INTERRUPTED, Deadline
from ramseycheck.jobs.workers import NoResult
from ramseycheck.kernel.command import Exit
from ramseycheck.kernel.errors import InputError
from ramseycheck.script.catalogue import locate
from ramseycheck.show.inference import describe_inference, inference_document
from ramseycheck.storage.files import write_whole


@command(Report)
def infer_invariants(
    script: Annotated[FilePath, Argument("a script; the invariants that it has are taken as guesses", "SCRIPT")],
    output: Annotated[FilePath, Option("the copy, which must not exist", "OUT.py", flags=("-o", "--output"))],
    parameters: options.Settings = None,
    *,
    jobs: options.Jobs = None,
    timeout: options.Timeout = None,
) -> Response:
    """Write the script again, with invariants for its stages, and check it: `ramseycheck infer`."""
    settings, deadline, given = Settings(jobs=jobs), Deadline(timeout), read_settings(parameters)
    if leaves_open(given):
        raise InputError("invariants are inferred for one value at a time; set the parameter to a number")
    original, path = locate(os.fspath(script)), script_path(output)
    try:
        inference = infer(original, given, deadline, "inferring invariants")
    except NoResult as cause:
        return _nothing_written(str(cause), Exit.UNDECIDED)
    except KeyboardInterrupt:
        return _nothing_written(INTERRUPTED, Exit.INTERRUPTED)
    try:
        write_whole(path, inference.script, SCRIPT)
    except InputError as error:
        unchecked = Response(inference_document(None, inference, []), lambda: describe_inference(None, inference, []))
        return unchecked.failing(error)
    run = Run(load_tasks([str(path)], given), settings, deadline)
    try:
        results = run.check()
        code = Exit.DONE if all(result.as_expected for result in results) else Exit.UNDECIDED
    except KeyboardInterrupt:
        results, code = run.results(interrupted=True), Exit.INTERRUPTED
    return Response(
        inference_document(path, inference, results), lambda: describe_inference(path, inference, results), code
    )


def _nothing_written(reason: str, code: Exit) -> Response:
    document = {"path": None, "verdict": "undecided", "invariants": (), "guesses": (), "reason": reason, "claims": ()}
    return Response(document, lambda: [f"Nothing is written: {reason}."], code)
