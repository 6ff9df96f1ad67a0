"""One function for each command: arguments in, a `Response` out, and no printing.

The command line and the Python API both call these. Each imports what it needs when it is called, so that
a command starts at once.
"""
