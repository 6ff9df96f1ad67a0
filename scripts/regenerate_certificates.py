#!/usr/bin/env python3
"""Rebuild the bundle of each bundled proof, and verify it. A run that was stopped goes on where it was."""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path

RUN = Path(__file__).resolve().with_name("run")
EVERY_VALUE = {  # the proofs that hold for every value, with their parameters
    "biclique_draw": "t",
    "one_board_biclique_draw": "t",
    "one_board_book_draw": "pages",
    "two_board_family_draw": "t",
}


def bundled_proofs(papers_only: bool) -> list[str]:
    listed = json.loads(subprocess.run([RUN, "list", "--json"], stdout=subprocess.PIPE, check=True).stdout)["proofs"]
    return [proof["name"] for proof in listed if proof["default"] or not papers_only]


def timed(*arguments: str | Path) -> float:
    """Run ramseycheck. If it fails, show why and stop with its exit code."""
    began = time.perf_counter()
    done = subprocess.run([RUN, *arguments], stdout=subprocess.PIPE, text=True)
    if done.returncode:
        print(done.stdout, end="")
        sys.exit(done.returncode)
    return time.perf_counter() - began


def certify(command: list[str], bundle: Path, jobs: str | None) -> None:
    limit = ["--jobs", jobs] if jobs else []
    writing, verifying = timed(*command, "--certificates", bundle, *limit), timed("verify", bundle, *limit)
    size = sum(path.stat().st_size for path in bundle.iterdir()) / 1e6
    print(f"{bundle.name}: certified in {writing:.1f} s, verified in {verifying:.1f} s, {size:.2f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=RUN.parents[1] / "certificates")
    parser.add_argument("--only", nargs="+", metavar="PROOF", help="these bundled proofs alone")
    parser.add_argument("--papers", action="store_true", help="leave out the results beyond the papers")
    parser.add_argument("--jobs", metavar="N", help="jobs at a time (default: all cores)")
    options = parser.parse_args()
    for proof in options.only or bundled_proofs(options.papers):
        certify(["check", proof], options.folder / Path(proof).stem, options.jobs)
        if name := EVERY_VALUE.get(proof):
            certify(["check", proof, "--set", f"{name}=all"], options.folder / f"{proof}_all", options.jobs)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
