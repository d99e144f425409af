"""Measures the window, Gitea's web UI and the server's floor. See docs/performance.md."""
