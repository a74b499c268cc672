"""Text as people type it: lists, tables, cycles and TOML.

A file's bytes become text in `encoding`. An experiment then goes to `loose_toml`. A deal is taken by its puzzle's
`notation` module through these steps, each of which is given that puzzle's `spec`:

1. `cleaning` makes the characters plain, and drops `latex` and the code that programs print around numbers.
2. `sheet` parts the body from the titles, the `header` and the `notes`.
3. `cycle_notation` reads the body if it is cycles, which only the boxes have.
4. Otherwise `layout` tries the other forms in turn: `indexed` elements, `named` prisoners, `labelled` rows, pairs,
   and last of all a `table` that nothing names.
5. `entries` holds the values that were found, and puts them in the order of their places.

Every step splits its text with `cells`, and takes time in proportion to the text.
"""
