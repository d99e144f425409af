"""Tests that know only the built programs, which are in the folder $PROOFDECK_PROGRAMS."""
