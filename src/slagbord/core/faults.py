"""Carries several mistakes in one error."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from slagbord.errors import SlagbordError
from slagbord.messages import Message


def together(faults: Sequence[SlagbordError]) -> SlagbordError:
    """Make one error with a line for each fault. It has the class and the field of the first."""
    args = tuple((f"_{index}", fault.message) for index, fault in enumerate(faults))
    lines = Message("\n".join(f"{{{name}}}" for name, _ in args), args)
    error = type(faults[0])(lines if faults[1:] else faults[0].message, faults[0].field)
    vars(error)["_faults"] = tuple(faults)
    return error


def faults_in(error: SlagbordError) -> tuple[SlagbordError, ...]:
    """List the mistakes that an error tells of, each with its own `field`."""
    found: tuple[SlagbordError, ...] = vars(error).get("_faults", (error,))
    return found


@contextmanager
def noting(faults: list[SlagbordError]) -> Iterator[None]:
    """Add what goes wrong in a block to `faults`, and go on after it."""
    try:
        yield
    except SlagbordError as error:
        faults.extend(faults_in(error))
