"""One module a command. Each has NAME, HELP, add_arguments and run, and imports what it needs inside `run`."""
