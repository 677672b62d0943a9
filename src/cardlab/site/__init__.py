"""The web app as static files, in which Pyodide runs `api/` in the browser."""
