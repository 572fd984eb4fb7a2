"""Run Python with these arguments, less the quotes that `spacy project` leaves in on Windows."""

import subprocess
import sys


def unquote(argument):
    is_quoted = len(argument) > 1 and argument[0] == argument[-1] == '"'
    return argument[1:-1] if is_quoted else argument


if __name__ == "__main__":
    sys.exit(subprocess.call([sys.executable, *map(unquote, sys.argv[1:])]))
