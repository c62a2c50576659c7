"""Compresses the two modules for site/unpack.js: the length of each in four bytes, and then raw LZMA.

They are one stream, so that the tables which both have are stored once.

usage: pack.py PRESET WORKER VIEWER >PACKED
"""

import lzma
import sys
from pathlib import Path

modules = [Path(path).read_bytes() for path in sys.argv[2:]]
# WebAssembly is not aligned, so a byte's position says nothing of it.
settings = {"id": lzma.FILTER_LZMA1, "preset": int(sys.argv[1]), "lc": 4, "lp": 0, "pb": 0}
sys.stdout.buffer.writelines(len(module).to_bytes(4, "big") for module in modules)
sys.stdout.buffer.write(lzma.compress(b"".join(modules), lzma.FORMAT_RAW, filters=[settings]))
