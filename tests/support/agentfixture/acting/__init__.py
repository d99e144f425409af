"""The parts of `standin.py`."""
