"""Stores the scene that effects can depend on."""

from slagbord.core.state.documents import Singleton


class Scene(Singleton):
    """The ids of the light and the terrain. One that is not set meets no effect's `when`."""

    key = "scene"
    light: str | None = None
    terrain: str | None = None

    @property
    def words(self) -> tuple[str | None, str | None]:
        return self.light, self.terrain
