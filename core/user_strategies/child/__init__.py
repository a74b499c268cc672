"""The child's side: loading a strategy file, playing it and auditing it.

`boot` starts `server`, which applies `process_settings` and hands each request to a `session`: one file in one game.
The session's `harness` gets a copy of the file from `loading`, checks its `signature`, and plays it under the
referee. `audit` replays some turns in fresh copies to find shared memory. In a proof, `chance_guard` refuses chance.
A function that `purity` proves to need no audit can be played faster: compiled, or asked once for each view.
"""
