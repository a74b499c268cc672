"""Each plot's content, from results. Without `exact` the answer stays hidden, and with `table` it has tidy rows."""
