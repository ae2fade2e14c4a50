"""The trial tab."""

from .desk import Desk


def show_trial(desk: Desk) -> None:
    desk.user.require("staff")
