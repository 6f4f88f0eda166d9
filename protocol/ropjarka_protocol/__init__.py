"""The rules, the cryptography and the signed log: no sockets, files, clocks or terminal."""

VERSION = 2  # of the protocol: peers that differ in it do not sit down together
