"""A believable pull request on a real server, for trying the app and for screenshots."""
