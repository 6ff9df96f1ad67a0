"""`ramseycheck check`: checking proofs."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Annotated

from ramseycheck.check.cache import AnswerCache, cache_folder
from ramseycheck.check.certifying import CertifyingRun
from ramseycheck.check.conclusion import exit_code
from ramseycheck.check.every_value import EveryValueCheck
from ramseycheck.check.loading import NotLoaded, load_apart
from ramseycheck.check.runner import Run, Settings
from ramseycheck.check.selection import check_selection
from ramseycheck.check.tasks import by_path, leaves_open, load_ranges, read_settings, unambiguous
from ramseycheck.commands import options
from ramseycheck.commands.api import Report, Response, command, notebook_cell
from ramseycheck.commands.options import Argument, FilePath, Option
from ramseycheck.jobs.deadline import INTERRUPTED, Deadline
from ramseycheck.kernel.command import Exit
from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.proofs.verdict import Result, Task, Verdict
from ramseycheck.script.catalogue import BUNDLED, locate, papers
from ramseycheck.script.claims import ScriptClaim
from ramseycheck.show.document import result_document, unloaded_document
from ramseycheck.show.effort import describe_effort, effort_document
from ramseycheck.show.terminal import describe_results, summarise_results
from ramseycheck.solvers.backend import solver_version
from ramseycheck.storage.files import REPORT, check_writable
from ramseycheck.storage.store import BUNDLE, Store


@command(Report)
def check_proof(
    proof: Annotated[
        object,
        Argument(
            "a bundled name, a script's path, or a bundle",
            "PROOF",
            python="a bundled name, a path, a @theorem or @lemma, or a list (default: the papers' results)",
            nargs="*",
        ),
    ] = (),
    parameters: options.Settings = None,
    *,
    horizon: options.Horizon = None,
    certificates: options.Certificates = None,
    report: Annotated[FilePath | None, Option("write a page of verdicts and drawings", "FILE.html")] = None,
    jobs: options.Jobs = None,
    memory: options.Memory = None,
    scheduler: options.Scheduler = None,
    timeout: options.Timeout = None,
    search: Annotated[float, Option("seconds for each attempt to turn a gap into a loss (30)", "S")] = 30,
    backend: Annotated[str, Option("CaDiCaL (default) or OR-Tools", choices=("sat", "cp-sat"))] = "sat",
    cross_check: Annotated[bool, Option("run both back ends, and fail if they differ")] = False,
    only: Annotated[str | None, Option("check the cases, stages and lemmas with TEXT in their title", "TEXT")] = None,
    no_cache: Annotated[bool, Option("neither read nor write remembered answers")] = False,
) -> Response:
    """Check a bundled proof, a script, a bundle, a @theorem or @lemma, or a list of them: `ramseycheck check`."""
    settings = Settings(
        horizon=horizon,
        jobs=jobs,
        search=search,
        backend=backend,
        cross_check=cross_check,
        scheduler=scheduler,
        memory=memory,
        only=only,
    )
    deadline, given = Deadline(timeout), read_settings(parameters)
    names, declared = _proofs(proof)
    if certificates is not None:
        names = [unambiguous(name, Path(certificates)) for name in names]
    if declared and given and not names:
        raise InputError("only a script has parameters to set")
    stack = ExitStack()

    @cache
    def caches() -> dict[str, AnswerCache]:
        """Open the cache of each script. A cross-check is of the solvers, so it gets none."""
        edited = [] if no_cache or cross_check else by_path(names)
        if not edited:
            return {}
        return dict.fromkeys(edited, stack.enter_context(AnswerCache(cache_folder(), solver_version(backend))))

    def plain_run(tasks: Sequence[Task], settings: Settings) -> Run:
        return Run(tasks, settings, deadline, {} if certificates else caches())

    def main_run(tasks: Sequence[Task], settings: Settings) -> Run:
        check_selection([task.claim for task in tasks], only)
        if certificates is None:
            return plain_run(tasks, settings)
        store = stack.enter_context(Store(certificates))
        return CertifyingRun(tasks, settings, store, deadline, next(iter(caches().values()), None))

    def prepare() -> Run | EveryValueCheck:
        check_writable(report, REPORT, map(locate, names))
        check_writable(certificates, BUNDLE, map(locate, names))
        if leaves_open(given) and not declared:
            return EveryValueCheck(names, given, settings, deadline, main_run, plain_run, report is not None)
        scripts = partial(load_ranges, names, given)
        return main_run((load_apart(scripts, deadline, memory) if names or not declared else []) + declared, settings)

    with stack:
        try:
            run = prepare()
        except NotLoaded as cause:
            return _not_loaded(names, horizon, str(cause))
        except KeyboardInterrupt:
            return replace(_not_loaded(names, horizon, INTERRUPTED), code=Exit.INTERRUPTED)
        try:
            response = _response(results := run.check())
        except KeyboardInterrupt:
            response = replace(_response(results := run.results(interrupted=True)), code=Exit.INTERRUPTED)
        checklists = run.all_checklists()
        response = response.adding(*describe_effort(checklists), **effort_document(checklists, only))
        if isinstance(main := run if isinstance(run, Run) else run.counting, CertifyingRun):
            main.save(results)
            written = {"path": str(certificates), "solved": main.solved, "reused": main.reused}
            remark = f"Certificates are in {certificates}: {main.solved} new, {main.reused} reused."
            failure = main.store.failure
            response = response.failing(failure) if failure else response.adding(remark, certificates=written)
    if report is None:
        return response
    from ramseycheck.show.report import write_check_report

    return response.after(partial(write_check_report, report, run, results))


def _proofs(proof: object) -> tuple[list[str], list[Task]]:
    """The names and paths, and the claims that are declared in this process."""
    names, declared = [], []
    for each in proof if isinstance(proof, list | tuple) else [proof]:
        if isinstance(each, str | os.PathLike):
            names.append(os.fspath(each))
        elif isinstance(each, ScriptClaim):
            declared.append(Task("-", each.build(), Verdict(each.expect)))
        else:
            raise InputError(f"a proof's name or path, or a @theorem or @lemma, is needed here, not {each!r}")
    return names, declared


def _not_loaded(names: list[str], horizon: int | None, reason: str) -> Response:
    """Report each proof as one undecided claim, since no claim has a title yet."""
    proofs = [Path(str(name).removeprefix(BUNDLED)).stem for name in names or papers()]
    document = {"claims": [unloaded_document(proof, horizon, reason) for proof in proofs]}
    return Response(document, lambda: [f"{', '.join(proofs)}: undecided", f"  {reason}"], Exit.UNDECIDED)


def _response(results: list[Result]) -> Response:
    return Response(
        {"claims": list(map(result_document, results))},
        lambda: describe_results(results),
        exit_code(results),
        summary=lambda: summarise_results(results),
        html=partial(notebook_cell, results=results),
    )
