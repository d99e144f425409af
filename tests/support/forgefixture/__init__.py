"""A throwaway Gitea or Forgejo server on loopback, for tests, benchmarks and the demo.

`forgejo` and `github` are stand-ins for those forges, held to their API descriptions by `contract`.
`python3 -m forgefixture` drives it over JSON lines; `operations.py` lists the requests.
"""
