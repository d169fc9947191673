"""An audit as JSON."""

from typing import Any

from slagbord.lab.audit import Audit


def audit_data(audit: Audit) -> dict[str, Any]:
    topics = [
        {
            "id": key,
            "question": topic.question,
            "findings": [finding._asdict() for finding in topic.answer.findings],
            "tables": {grid.id: grid.records() for grid in topic.answer.grids},
            "assumptions": list(topic.answer.assumptions),
            "rulings": topic.rulings,
        }
        for key, topic in audit.topics.items()
    ]
    return {"topics": topics}
