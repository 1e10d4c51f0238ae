"""The pages: thin fronts on `tables` and `records`."""
