"""What each typed command does. `table.py` lists them.

Each takes the session and the words after its name. It returns its reply, which is told along with
what changed if it has played anything, or raises `CommandError`.
"""
