"""One module for each command, with its click command under the name `command`."""
