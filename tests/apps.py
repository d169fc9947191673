"""Makes web applications quickly."""

from slagbord.web import app

_ROUTES = app.create_app().router.routes


def create_app(server_state):
    """Make the real application. All share their routes, which hold no state and are slow to set up."""
    made = app.create_app(server_state)
    made.router.routes = _ROUTES
    return made
