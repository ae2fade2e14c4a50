"""Tables as offices save them."""
