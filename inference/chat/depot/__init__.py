"""The chat about a project: from a typed question about depots to an `Inquiry` and its answer.

`dialogue.DepotChat` is the way in, and `state` is what it holds between messages. A message takes
these steps.

1. Cut it into tokens: `sentence`, with `vocabulary`, `quantities` and `typos`.
2. Take it as a short reply, if it is one: `dialogue`.
3. Else work out what it asks for: `requests`, from its names (`subjects`) and either its `figures`
   or its `topics`.
4. Answer that inquiry from `inference/depots`, or ask which name is meant: `answers`, `ambiguity`.

`report` gives a turn as JSON. A token that means nothing to the project is `strange`.
"""
