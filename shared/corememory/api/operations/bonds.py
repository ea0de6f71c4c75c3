"""Operations on bonds."""

from corememory.access.caller import READ, Call
from corememory.api.table import operation
from corememory.bonds.queries import BondList, BondListing, BondQuery, BondResult, get_bond, list_bonds


@operation("Get a relationship", "read", READ, fresh=True, tool="companion")
def get_relationship(call: Call, args: BondQuery) -> BondResult:
    """How close the owner is to someone, judged from the memories that name them. Needs companion mode."""
    return get_bond(call, args)


@operation("List relationships", "read", READ, fresh=True, tool="companion", counted="relationships")
def list_relationships(call: Call, args: BondListing) -> BondList:
    """List the owner's relationships, the strongest first. Needs companion mode."""
    return list_bonds(call, args)
