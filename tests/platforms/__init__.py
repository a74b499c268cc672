"""`./run platforms`: the tests on other systems and with other versions, as near as Debian can come to them."""
