"""The JSON routes, for programs. They show a seat exactly what its pages may show."""

from fastapi import APIRouter

from slagbord.web.api import actions, description, rolls, state
from slagbord.web.api.bodies import Refusal

router = APIRouter(
    prefix="/api", responses={"4XX": {"model": Refusal, "description": "Nothing was changed."}}
)
for part in (state, actions, rolls, description):
    router.include_router(part.router)
