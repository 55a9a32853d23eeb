"""The command line, the listener, the line editor and transcript replay."""
