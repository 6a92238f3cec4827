"""The two models, with no experiment around them."""
