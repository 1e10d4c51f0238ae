"""Scripts that make the expert's stored weights. The site itself never runs them."""
