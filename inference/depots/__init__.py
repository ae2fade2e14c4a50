"""Explains a clustering project's classes, for the chat, the pages, the commands and the report.

- `guide`: a project with its rules compiled, which all the rest work on.
- `inquiry`: what was asked. `reply`: what is said back.
- `describing`: the classes, the method and the last update in sentences.
- `explain_depot`: why one depot is in its class. `move_up`: what would take it higher.
- `new_depot`: where a depot with given figures would fall.
- `report`: a project as JSON.

A `tier` is a class, since `class` is Python's word. A `member` is a row of the project: a depot, or a
variety where those are clustered.
"""
