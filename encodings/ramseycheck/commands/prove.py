"""`ramseycheck prove`: finding a drawing strategy for a target."""

from contextlib import nullcontext
from functools import partial
from typing import Annotated

from ramseycheck.commands import options
from ramseycheck.commands.api import Report, Response, command
from ramseycheck.commands.arguments import target_from
from ramseycheck.commands.options import Argument, FilePath
from ramseycheck.derive.source import SCRIPT, script_path
from ramseycheck.derive.strategies.search import StrategySearch
from ramseycheck.jobs.deadline import INTERRUPTED, Deadline
from ramseycheck.jobs.pool import check_limits
from ramseycheck.kernel.command import Exit
from ramseycheck.kernel.errors import InputError
from ramseycheck.show.inference import describe_strategy_search, strategy_search_document
from ramseycheck.storage.files import write_whole
from ramseycheck.storage.store import Store


@command(Report)
def prove_draw(
    name: Annotated[FilePath, Argument("the script is written to NAME.py, which must not exist", "NAME")],
    target: options.Target,
    *,
    lift: options.Lift = None,
    read_as: options.ReadAs = None,
    pick: options.Pick = None,
    certificates: options.Certificates = None,
    jobs: options.Jobs = None,
    timeout: options.Timeout = None,
) -> Response:
    """Find a drawing strategy, and write NAME.py once the checker has proved it: `ramseycheck prove`."""
    deadline = Deadline(timeout)
    check_limits(jobs, None)
    graph, path = target_from(target, lift, read_as, pick), script_path(name)
    search = StrategySearch(graph, path.name)
    store = None if certificates is None else Store(certificates)
    try:
        with store or nullcontext():
            search.run(deadline, jobs, store)
        code = Exit.DONE if search.result else Exit.UNDECIDED
    except KeyboardInterrupt:
        search.reason, code = INTERRUPTED, Exit.INTERRUPTED
    unwritten = None
    try:
        if search.result:
            write_whole(path, search.script, SCRIPT)
    except InputError as error:
        unwritten = error
    written = None if unwritten else path
    response = Response(
        strategy_search_document(written, search), partial(describe_strategy_search, written, search), code
    )
    if store and store.failure:
        response = response.failing(store.failure)
    elif store and search.result:
        response = response.adding(f"Certificates are in {certificates}.", certificates={"path": str(certificates)})
    return response.failing(unwritten)
