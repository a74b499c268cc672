"""What a file's code says, without running it.

`meanings` binds a function's parameters, `players` finds the functions that can take a turn, `script` finds a
script's own simulation, and `signs` finds the lines that point to a misunderstanding. `syntax` serves them all.
"""
