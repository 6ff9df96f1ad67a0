"""python -S -m ramseycheck.kernel DIR: verify a bundle with nothing but Python's standard library."""

import gc
import sys
from pathlib import Path

from ramseycheck.kernel.command import Exit, earned_by, output, run_command, say_why
from ramseycheck.kernel.errors import InputError, Rejected, Unverified


def main() -> Exit:
    from ramseycheck.kernel.verify import transcript, verify

    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        raise InputError("usage: python -m ramseycheck.kernel DIR")
    try:
        verified = verify(Path(sys.argv[1]))
    except Rejected as error:
        return say_why(f"rejected: {error}", Exit.FAILED)
    except Unverified as error:
        return say_why(f"unverified: {error}", Exit.UNDECIDED)
    output("".join(f"{line}\n" for line in transcript(verified)))
    return earned_by(verified.results)


if __name__ == "__main__":
    gc.set_threshold(1_000_000)  # a formula is many small tuples, with no cycle to look for
    sys.exit(run_command(main))
