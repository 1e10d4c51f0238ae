"""Telling a line that holds a record from one that holds only part of a larger JSON value."""

import re

_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')


class SpreadValue:
    """Follows JSON that is spread over several lines, such as a record saved with indentation."""

    def __init__(self) -> None:
        self._depth = 0
        self._is_array = False
        self._last_line = ""

    def starts_at(self, line: str) -> bool:
        """Whether a multi-line value starts here.

        If so, the following lines are treated as part of it.
        """
        if line.startswith(("{", "[")) and line.endswith(("{", "[", ",")):
            self._depth = _depth_change(line)
            self._is_array, self._last_line = line.startswith("["), line
        return self._depth > 0

    def continues_at(self, line: str) -> bool:
        """Whether this line continues the value.

        A new record ends an unclosed value, so it isn't skipped.
        """
        if self._depth <= 0:
            return False
        is_element = self._is_array and self._last_line.endswith(("[", ","))
        if line.startswith("{") and '"game"' in line and not is_element:
            self._depth = 0
            return False
        self._depth += _depth_change(line)
        self._last_line = line
        return True


def _depth_change(line: str) -> int:
    bare = _STRING.sub("", line)
    return bare.count("{") + bare.count("[") - bare.count("}") - bare.count("]")
