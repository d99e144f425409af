"""A throwaway Gitea or Forgejo server on loopback, for tests, benchmarks and the demo.

`python3 -m forgefixture` drives it over JSON lines; `operations.py` lists the requests.
"""
