"""Everything that changes a match. Each change is one transaction under the match's lock."""
