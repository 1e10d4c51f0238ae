THOUSAND_SEPARATOR = "."
"""Django has a space, but players read and type a thousand chips as 1.000."""
