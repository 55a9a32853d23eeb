"""The touretzky command and its subcommands."""
