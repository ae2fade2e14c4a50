"""Tables of depots and the projects that cluster them: their settings, their results, and look-ups."""
