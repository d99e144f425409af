"""Serves the requests of `operations.py` on standard input and output."""

from .jsonlines import serve
from .operations import Operations

if __name__ == "__main__":
    serve(Operations())
