"""The web app's requests, from JSON to JSON. `routes.answer` is the way in.

Nothing here imports a web framework or starts a thread, so it also runs in a browser's Python.
"""
