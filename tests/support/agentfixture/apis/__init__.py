"""The model APIs that the agents speak, each as far as a scripted answer needs."""
