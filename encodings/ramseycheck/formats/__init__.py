"""Reading targets and positions as users write and save them."""
