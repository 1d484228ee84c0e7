"""Error counts: for one item, and in columns for many."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

EDIT = 1 << 32
"""A cost is `EDIT` for each edit plus 1 for each substitution.

The least cost has the fewest edits and, among those, the most matches. With the two lengths it
fixes S, D and I, and costs can be added up.
"""


@dataclass(frozen=True, slots=True)
class Counts:
    n: int = 0
    substitutions: int = 0
    deletions: int = 0
    insertions: int = 0

    @classmethod
    def from_cost(cls, n: int, surplus: int, cost: int) -> "Counts":
        """`surplus` is how much longer the hypothesis is than the reference."""
        edits, substitutions = divmod(cost, EDIT)
        deletions = (edits - substitutions - surplus) // 2
        return cls(n, substitutions, deletions, deletions + surplus)

    @property
    def errors(self) -> int:
        return self.substitutions + self.deletions + self.insertions

    @property
    def error_rate(self) -> float | None:
        return self.errors / self.n if self.n else None

    @property
    def accuracy(self) -> float | None:
        return (self.n - self.errors) / self.n if self.n else None

    def __add__(self, other: "Counts") -> "Counts":
        if not isinstance(other, Counts):
            return NotImplemented
        return Counts(
            self.n + other.n,
            self.substitutions + other.substitutions,
            self.deletions + other.deletions,
            self.insertions + other.insertions,
        )

    def __radd__(self, other: int) -> "Counts":
        """Lets `sum` start from 0."""
        return self if other == 0 else NotImplemented

    def as_dict(self) -> dict[str, float | None]:
        return {
            "n": self.n,
            "substitutions": self.substitutions,
            "deletions": self.deletions,
            "insertions": self.insertions,
            "errors": self.errors,
            "error_rate": self.error_rate,
            "accuracy": self.accuracy,
        }


@dataclass(slots=True)
class Tally:
    """Many items' counts. Three lists cost far less than a million objects."""

    n: list[int] = field(default_factory=list)
    surplus: list[int] = field(default_factory=list)
    cost: list[int] = field(default_factory=list)

    def __getitem__(self, index: int) -> Counts:
        return Counts.from_cost(self.n[index], self.surplus[index], self.cost[index])

    def append(self, n: int, surplus: int, cost: int) -> None:
        self.n.append(n)
        self.surplus.append(surplus)
        self.cost.append(cost)

    def extend(self, other: "Tally") -> None:
        self.n += other.n
        self.surplus += other.surplus
        self.cost += other.cost

    def select(self, indexes: Sequence[int]) -> "Tally":
        if len(indexes) == len(self.n) and isinstance(indexes, range):
            return self
        columns: Iterable[list[int]] = (self.n, self.surplus, self.cost)
        return Tally(*(list(map(column.__getitem__, indexes)) for column in columns))

    def errors(self) -> list[int]:
        return [cost // EDIT for cost in self.cost]

    def total(self) -> Counts:
        return Counts.from_cost(sum(self.n), sum(self.surplus), sum(self.cost))
