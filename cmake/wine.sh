#!/bin/sh
# Runs a test in Wine. Its children inherit its standard error, and Node cannot open that while it is one of Linux's
# pipes, as under ctest. So it goes through a file.
errors=$(mktemp)
trap 'cat "$errors" >&2; rm "$errors"' EXIT
wine "$@" 2>"$errors"
