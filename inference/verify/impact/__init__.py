"""What a change to a pack does to advice.

- `preview.compare` samples fields, and lists how the advice differs in them.
- `late.late_offers` and `harm_search.gravest_harm` prove, with the solver, whether a change is less safe.
"""
