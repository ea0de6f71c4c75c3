"""The base class of results."""

from typing import Any

from pydantic import BaseModel, ConfigDict


class Shape(BaseModel):
    """A result, or part of one. A field can be read as `result.memory` or as `result["memory"]`.

    Fields that this client does not know are kept, as plain JSON.
    """

    model_config = ConfigDict(
        extra="allow", hide_input_in_errors=True, defer_build=True, protected_namespaces=()
    )

    def __getitem__(self, name: str) -> Any:
        if name not in self:
            raise KeyError(name)
        extra = self.model_extra or {}
        return extra[name] if name in extra else getattr(self, name)

    def __contains__(self, name: str) -> bool:
        """Whether the reply had this key."""
        return name in self.model_fields_set

    def wire(self) -> dict[str, Any]:
        """The JSON that the server sent."""
        return self.model_dump(mode="json", exclude_unset=True)
