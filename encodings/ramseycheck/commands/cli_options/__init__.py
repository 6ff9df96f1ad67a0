"""One module a command, with its NAME, HELP, OPERATION and add_arguments. An option is an argument of that name."""
