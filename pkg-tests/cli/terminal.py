"""Runs a command on a pseudo-terminal. usage: terminal.py COLUMNS COMMAND..."""

import json
import os
import pty
import subprocess
import sys
import termios
import tty
import unicodedata


def measure(line):
    cells = (
        0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1
        for c in line
    )
    return sum(cells)


ours, theirs = pty.openpty()
# Raw, so that the terminal adds no carriage returns of its own.
tty.setraw(theirs)
termios.tcsetwinsize(theirs, (24, int(sys.argv[1])))
streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
child = subprocess.Popen(sys.argv[2:], env=os.environ | {"TERM": "xterm"}, **streams)
os.close(theirs)
received = b""
try:
    while chunk := os.read(ours, 65536):
        received += chunk
except OSError:
    pass  # Linux reports the other side's end as an error.
*erased, screen = received.decode(errors="replace").split("\r\x1b[K")
widths = [measure(line) for line in screen.split("\n")[:-1]]
json.dump({"code": child.wait(), "erased": erased, "screen": screen, "widths": widths}, sys.stdout)
