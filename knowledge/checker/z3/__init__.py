"""A pack as formulas, and the z3 solver that decides them."""
