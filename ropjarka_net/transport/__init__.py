"""Reaching other laptops: addresses, mDNS, dialling, the handshake and the links."""
