"""Compresses a module for site/unpack.js: its length in four bytes, and then raw LZMA.

usage: pack.py PRESET <MODULE >PACKED
"""

import lzma
import sys

module = sys.stdin.buffer.read()
# WebAssembly is not aligned, so a byte's position says nothing of it.
settings = {"id": lzma.FILTER_LZMA1, "preset": int(sys.argv[1]), "lc": 4, "lp": 0, "pb": 0}
sys.stdout.buffer.write(len(module).to_bytes(4, "big") + lzma.compress(module, lzma.FORMAT_RAW, filters=[settings]))
