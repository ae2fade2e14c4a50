"""What a change to a pack does to advice.

- `preview.compare` samples fields, and lists how the advice differs in them.
- `late.late_offers` and `loosening.gravest_harm` prove, with the solver, whether a change is less safe.
"""
