"""Fitting a scikit-learn model so that the work can be stopped, which its own `fit` cannot."""

import pickle
import sys
from contextlib import suppress
from subprocess import PIPE, Popen, TimeoutExpired
from typing import Any

from treeviz.cart import checkpoint
from treeviz.cart.arrays import Array

QUICK_CELLS = 250_000  # these take less time than starting a process does
PROGRAM = """
import pickle, sys
model, X, y = pickle.loads(sys.stdin.buffer.read())
pickle.dump(model.fit(X, y), sys.stdout.buffer)
"""


def fit_stoppably(model: Any, X: Array, y: Array) -> Any:
    """A large fit runs in a process of its own, which is ended if the caller gives up."""
    if X.size <= QUICK_CELLS:
        return model.fit(X, y)
    with Popen([sys.executable, "-P", "-c", PROGRAM], stdin=PIPE, stdout=PIPE) as process:
        try:
            with suppress(BrokenPipeError):
                pickle.dump((model, X, y), process.stdin)  # type: ignore[arg-type]
            answer = _output(process)
        finally:
            process.kill()
    if process.returncode:
        raise ValueError("scikit-learn failed to fit its tree.")
    return pickle.loads(answer)


def _output(process: Popen[bytes]) -> bytes:
    while True:
        checkpoint()
        with suppress(TimeoutExpired):
            return process.communicate(timeout=0.1)[0]
