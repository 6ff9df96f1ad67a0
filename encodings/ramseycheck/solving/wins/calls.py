"""The compiled functions as Python calls them: without numba's choice of a signature, which costs more than most."""

from __future__ import annotations

from typing import Any, cast

from ramseycheck.solving.wins import board, forcing, guide, labelling, matching
from ramseycheck.solving.wins.state import Function


def _direct(function: Function) -> Function:
    dispatcher: Any = function
    return cast(Function, dispatcher.get_overload(dispatcher.signatures[0]))


claim, take_back = _direct(board.claim), _direct(board.take_back)
find_line, answer_by_line = _direct(forcing.find_line), _direct(forcing.answer_by_line)
play, find_answer = _direct(matching.play), _direct(guide.find_answer)
open_defence, close_defence = _direct(guide.open_defence), _direct(guide.close_defence)
sort_replies = _direct(guide.sort_replies)
position_key = _direct(labelling.position_key)
