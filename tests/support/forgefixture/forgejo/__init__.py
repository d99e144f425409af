"""A stand-in for Forgejo: a real Gitea behind a layer that plays the differences."""
