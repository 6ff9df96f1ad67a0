"""One module for each command, under its name. Its function takes the options, and returns a `Response`.

`cli.py` prints the response, and `api.py` makes a `Report` of it.
"""
