"""Networks in the style of AlphaZero, which see the board from the mover's side. This module needs only NumPy."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arguments import one_of, whole, wrong
from ._asking import Policy, SidedPolicy

__all__ = ["policy"]

PLANES = ("mine", "theirs", "empty", "signed", "x", "o", "x_to_move", "o_to_move", "ones")
# How far from 1 a row may sum and still be taken for probabilities.
TOLERANCE = 0.01


def policy(
    network: Callable[[NDArray[np.float32]], Any],
    planes: str | Sequence[str] = "signed",
    *,
    logits: bool | None = None,
    greedy: bool = False,
    batch: int | None = 1024,
) -> Policy:
    """A network as a policy that `exploit` and `evaluate` take. Illegal moves are masked, and the rest rescaled.

    The network gets floats of (n, planes, rows, columns), or of (n, rows, columns) if `planes` is one name:

    - "mine", "theirs", "x", "o" and "empty" are 1 on those cells.
    - "signed" is 1 on the mover's cells and -1 on the other side's.
    - "x_to_move" and "o_to_move" are all 1 or all 0, and "ones" is all 1.

    It returns a number for each cell, or under gravity each column; one more, for a pass, is dropped. Of a tuple, such as
    (policy, value), the first is used. The numbers are logits if one is negative, and probabilities if each row sums
    to 1; otherwise `logits` must say. `greedy` plays the likeliest move. `batch` is the greatest n, and with None there
    is no such axis.

    >>> from noughts import exploit
    >>> round(exploit(policy(lambda boards: np.zeros((len(boards), 9)))).exploitability, 4)
    0.9598
    """
    if not callable(network):
        raise wrong("the network", network, "a function from an array of boards to the numbers of their moves")
    if not isinstance(planes, Sequence) or not planes:
        raise wrong("planes", planes, "a name or a list of names, such as ['mine', 'theirs']")
    names = [one_of("a plane", name, PLANES) for name in ([planes] if isinstance(planes, str) else planes)]
    step = 1 if batch is None else whole("batch", batch, least=1)

    def ask(boards: NDArray[np.int8], movers: NDArray[np.int8]) -> NDArray[np.float64]:
        inputs = _encode(boards, movers, names)
        inputs = inputs[:, 0] if isinstance(planes, str) else inputs
        return _numbers(network(inputs[0] if batch is None else inputs), len(boards))

    def ours(boards: NDArray[np.int8], legal: NDArray[np.bool_], movers: NDArray[np.int8]) -> NDArray[np.float64]:
        pieces = [slice(at, at + step) for at in range(0, len(boards), step)]
        numbers = np.concatenate([ask(boards[piece], movers[piece]) for piece in pieces])
        legal = _mask_for(numbers, legal.reshape(boards.shape))
        weights = _weights(numbers[:, : legal.shape[1]], legal, _are_logits(numbers) if logits is None else logits)
        if greedy:
            weights = np.eye(legal.shape[1])[weights.argmax(axis=1)]
        return np.asarray(weights / weights.sum(axis=1, keepdims=True))

    return SidedPolicy(ours)


def _encode(boards: NDArray[np.int8], movers: NDArray[np.int8], names: Sequence[str]) -> NDArray[np.float32]:
    mover = np.broadcast_to(movers[:, None, None], boards.shape)
    signed = boards * mover
    planes = [signed == 1, signed == -1, boards == 0, signed, boards == 1, boards == -1, mover == 1, mover == -1]
    named = dict(zip(PLANES, [*planes, mover != 0], strict=True))
    return np.stack([named[name] for name in names], axis=1).astype(np.float32)


def _numbers(answer: Any, count: int) -> NDArray[np.float64]:
    """The policy head, as (count, moves). Keras returns its heads in a list."""
    is_heads = isinstance(answer, list) and len(answer) == 2 and np.shape(answer[0]) != np.shape(answer[1])
    head = answer[0] if isinstance(answer, tuple) or is_heads else answer
    # PyTorch's tensors may carry gradients, or lie on another device.
    head = head.detach().cpu().double() if hasattr(head, "detach") else head
    try:
        numbers = np.asarray(head, np.float64).reshape(count, -1)
    except (TypeError, ValueError):
        raise wrong("the network's answer", answer, "an array with a row for each board, or a tuple of that") from None
    if np.isnan(numbers).any() or np.isposinf(numbers).any():
        raise ValueError("the network returned NaN or infinity; check its weights and its planes")
    return numbers


def _are_logits(numbers: NDArray[np.float64]) -> bool:
    """Visit counts and masked probabilities would pass for logits, and be measured as a far flatter policy."""
    if (numbers < 0).any() or (numbers == numbers[:, :1]).all():
        return True
    if np.allclose(numbers.sum(axis=1), 1, atol=TOLERANCE):
        return False
    raise ValueError("the network's numbers may be logits or weights; pass logits=True or logits=False")


def _mask_for(numbers: NDArray[np.float64], legal: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The legal moves of (n, rows, columns), by cell or by column as the numbers are."""
    _, rows, columns = legal.shape
    if numbers.shape[1] - rows * columns in (0, 1):
        return legal.reshape(len(legal), -1)
    if numbers.shape[1] == columns and legal.sum(axis=1).max() == 1:
        return np.asarray(legal.any(axis=1))
    raise ValueError(
        f"the network returned {numbers.shape[1]} numbers for a board of {rows * columns} cells; "
        "return one for each cell, or under gravity for each column, and check size and rules"
    )


def _weights(numbers: NDArray[np.float64], legal: NDArray[np.bool_], are_logits: bool) -> NDArray[np.float64]:
    """Each legal move's weight. Where the network gives them all none, they weigh the same."""
    if are_logits:
        masked = np.where(legal, numbers, -np.inf)
        numbers = np.exp(masked - np.nan_to_num(masked.max(axis=1, keepdims=True), neginf=0))
    elif (numbers < 0).any():
        raise ValueError("the network returned a negative probability; pass logits=True")
    weights = np.where(legal, numbers, 0)
    return np.where(weights.any(axis=1, keepdims=True), weights, legal)
