"""The proposals tab."""

from .desk import Desk


def show_proposals(desk: Desk) -> None:
    desk.user.require("staff")
