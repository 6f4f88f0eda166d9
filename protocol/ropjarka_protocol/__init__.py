"""The rules, the cryptography and the signed log: no sockets, files, clocks or terminal."""
