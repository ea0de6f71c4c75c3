"""A few claims with known verdicts, to see whether a model is fit to judge."""

from dataclasses import dataclass

from corememory.extraction.claim import USER
from corememory.extraction.model.judging import Ask, Check, judge
from corememory.language.lexicon import table


@dataclass(frozen=True)
class TrapResults:
    tried: int
    believed: int
    """False claims that it supported."""
    doubted: int
    """True claims that it did not."""

    @property
    def passed(self) -> bool:
        """A missed fact is a smaller harm than a false one."""
        return self.believed == 0 and self.doubted <= 1


def try_traps(ask: Ask) -> TrapResults:
    """Raises `ModelError`."""
    traps = table("traps", "extraction")["traps"]
    verdicts = judge(ask, [Check.model_validate(trap | {"subject": USER}) for trap in traps])
    pairs = [
        (trap["supported"], verdict == "supported") for trap, verdict in zip(traps, verdicts, strict=True)
    ]
    return TrapResults(len(traps), believed=pairs.count((False, True)), doubted=pairs.count((True, False)))
