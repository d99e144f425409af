"""A stand-in for GitHub Enterprise Server: REST, GraphQL and git over HTTP."""
