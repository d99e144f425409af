"""The REST routes that the stand-in serves."""

from .. import attachments
from . import accounts, comments, issues, pulls, repos, reviews, search

ROUTES = {**accounts.routes, **comments.routes, **issues.routes, **pulls.routes, **repos.routes,
          **reviews.routes, **search.routes, **attachments.routes}
