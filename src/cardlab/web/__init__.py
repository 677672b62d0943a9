"""The web app: JSON routes over the library, and the static files that draw their answers."""
