"""The REPL as a static page: its sources, its build, and a server for loopback."""
