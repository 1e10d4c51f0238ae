"""The scenes of `load.py`. Each module here is one, and its name is what `--scene` takes.

A scene has `run(given)`, which takes the command's arguments and returns its figures by name.
It may also have `add_arguments(parser)` for options of its own, and `IS_LONG = True` if it should
run only when it is named.
"""
