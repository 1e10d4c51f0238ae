"""Standard Hearts and Simple Hearts."""
