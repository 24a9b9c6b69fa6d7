"""Calling a function in a process that ends with it.

On a thread, parsing a sheet every minute would compete with the referee for the interpreter's lock, and
its memory would never go back to the system. A process can also be stopped, whatever it waits for.
"""

import logging
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import TypeVar, cast

from josagye.errors import UserError, trace_without_values
from josagye.workbook.google.errors import Passing
from josagye.worker.child_python import child_environment, child_python

log = logging.getLogger(__name__)

T = TypeVar("T")


def call_in_child(work: Callable[[], T], seconds: float) -> T:
    """`work` and its result are pickled. It blocks, and raises UserError."""
    try:
        done = subprocess.run(
            child_python(__name__),
            input=pickle.dumps(work),  # by pipe, since it may hold a key
            capture_output=True,
            timeout=seconds,
            env=child_environment(),
            start_new_session=True,  # Ctrl-C is for the worker, and no failure to report
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise Passing(f"{seconds:g}초 안에 끝나지 않았습니다. 잠시 뒤에 다시 해 봅니다.") from None
    except (OSError, subprocess.CalledProcessError):
        raise Passing("작업이 도중에 끝났습니다. 계속되면 봇이 있는 곳의 메모리를 확인해 주세요.") from None
    return cast(T, result_of(done.stdout))


def answer_to(request: bytes) -> bytes:
    """The child's side."""
    try:
        return pickle.dumps((pickle.loads(request)(), None, ""))
    except UserError as error:
        failure, trace = error, ""
    except Exception as error:  # its message may quote a cell or a key
        failure, trace = UserError(f"예상하지 못한 오류({type(error).__name__})"), trace_without_values(error)
    # In parts, since unpickling an error gives its finished message to its constructor.
    return pickle.dumps((None, (type(failure), failure.args, vars(failure)), trace))


def result_of(answer: bytes) -> object:
    result, failure, trace = pickle.loads(answer)
    if trace:
        log.error("예상하지 못한 오류\n%s", trace)
    if failure:
        kind, args, fields = failure
        error = kind.__new__(kind, *args)
        vars(error).update(fields)
        raise error
    return result


if __name__ == "__main__":
    sys.stdout.buffer.write(answer_to(sys.stdin.buffer.read()))
