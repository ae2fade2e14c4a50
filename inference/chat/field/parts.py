"""A clause with all that was read in it."""

from dataclasses import dataclass

from .claims import Claim
from .clauses import Clause
from .mentions import Mention
from .negation import Polarity


@dataclass(frozen=True)
class ParsedClause:
    clause: Clause
    mentions: list[Mention]
    polarities: list[Polarity]
    claims: list[Claim]
    #: Whether it describes a seed. What it says of the seed is not among its mentions and claims.
    of_a_seed: bool = False

    def only_tells(self, start: int = 0, end: int | None = None) -> bool:
        """Whether these tokens are all mentions of the field, or words that link them."""
        told = {mention.at for mention in self.mentions if mention.sense.role != "variety"}
        return all(at in told or self.clause.links(at) for at in range(len(self.clause.tokens))[start:end])
