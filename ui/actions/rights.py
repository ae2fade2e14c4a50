"""Who is acting, and whether they may."""

from dataclasses import dataclass
from typing import Literal

from ...knowledge.errors import Refusal
from ...knowledge.wording import say

Role = Literal["farmer", "staff", "engineer"]
#: Each role has the rights of those before it.
ROLES: tuple[Role, ...] = ("farmer", "staff", "engineer")


class NotAllowed(Refusal):
    pass


@dataclass(frozen=True)
class User:
    name: str
    role: Role

    def may(self, least: Role) -> bool:
        return ROLES.index(self.role) >= ROLES.index(least)

    def require(self, least: Role) -> None:
        if not self.may(least):
            raise NotAllowed(say(f"needs_{least}"))


#: Anyone who has not signed in.
FARMER = User("", "farmer")
