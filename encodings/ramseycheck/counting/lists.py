"""Two nodes of an open claim that say how a script used a list. The kernel reads each as the node that it extends."""

from dataclasses import dataclass

from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language import tree


@dataclass(frozen=True)
class MemberCount(f.VertexCount):
    """A count over the entries of a list. Its body says that the vertex is a member of the family."""

    family: str


class FirstMember(tree.Choose):
    """In place of a list's first entry, the adversary picks any member of the family."""
