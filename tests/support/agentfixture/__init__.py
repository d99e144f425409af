"""Agents for tests: real ones that talk to a scripted model on loopback, and a stand-in.

`python3 -m agentfixture` sets up the real ones over JSON lines; `operations.py` lists the requests.
`standin.py` is a program of its own, for behaviour that no real agent shows on demand.
"""
