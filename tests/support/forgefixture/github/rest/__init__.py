"""The REST routes that the stand-in serves."""

from .. import attachments
from . import accounts, branches, checks, comments, issues, merging, pulls, repos, reviews, search

ROUTES = {**accounts.routes, **branches.routes, **checks.routes, **comments.routes,
          **issues.routes, **merging.routes, **pulls.routes, **repos.routes, **reviews.routes,
          **search.routes, **attachments.routes}
