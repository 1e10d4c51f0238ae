"""The site's pages. They are thin views over `tables` and `records`."""
