"""What every route is given: who calls, in which language, and which page of a list they want."""

from typing import Annotated

from fastapi import Depends, Query, Request
from fastapi.security import HTTPBearer
from pydantic import Field

from ....inference.advice.report import JsonModel
from ....knowledge.wording import Language
from ...actions.accounts import user_of_bearer
from ...actions.rights import User

LARGEST_PAGE = 1000

_BEARER = HTTPBearer(
    scheme_name="token",
    description="From `grainsage user token add`. Only private projects need one.",
    auto_error=False,
)


def caller(request: Request, _: Annotated[object, Depends(_BEARER)]) -> User:
    """Finds the user of a request.

    A header of another scheme is refused, where HTTPBearer would pass it over.
    """
    return user_of_bearer(request.headers.get("authorization"))


class Paged(JsonModel):
    total: int
    offset: int
    next: int | None = Field(description="The `offset` of the next page; null on the last.")


class Paging:
    def __init__(
        self,
        offset: Annotated[int, Query(ge=0, le=10**9, description="How many to pass over.")] = 0,
        limit: Annotated[int, Query(ge=1, le=LARGEST_PAGE, description="How many to give at most.")] = 100,
    ) -> None:
        self.span = slice(offset, offset + limit)

    def among(self, total: int) -> Paged:
        return Paged(
            total=total, offset=self.span.start, next=self.span.stop if self.span.stop < total else None
        )


Caller = Annotated[User, Depends(caller)]
Page = Annotated[Paging, Depends()]
Lang = Annotated[Language, Query(description="The language of all text, refusals included.")]
