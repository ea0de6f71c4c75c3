"""How right the profile and the briefs are after invented people's chats, by rules and with a stand-in."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from benchmarks.harness import deployment, parser, read_jsonl
from benchmarks.recorded_model import RecordedModel, overlaps
from corememory import CoreMemory
from corememory.language.terms import terms

Life = dict[str, Any]
FIELDS = {
    "name": ("name",),
    "city": ("location", "city"),
    "role": ("work", "role"),
    "organization": ("work", "organization"),
}


@dataclass
class Score:
    fields: list[bool] = field(default_factory=list)
    false: list[str] = field(default_factory=list)
    interests: list[bool] = field(default_factory=list)
    briefs: list[bool] = field(default_factory=list)

    def add(self, life: Life, core: dict[str, Any]) -> None:
        for name, path in FIELDS.items():
            value = core.get(path[0], {}).get(path[1]) if path[1:] else core.get(path[0])
            right = bool(value) and any(
                overlaps(str(value), each) for each in life["profile"].get(name) or ()
            )
            self.fields += [right] if life["profile"].get(name) else []
            self.false += [f"{life['id']}: {name} {value}"] if value and not right else []
        for interest in core.get("interests", []):
            self.interests.append(any(_match(interest, each) for each in life["interests"]))
            if any(word in interest.lower() for word in life["never"]):
                self.false.append(f"{life['id']}: interest {interest}")

    def add_briefs(self, life: Life, memory: CoreMemory, show: bool) -> None:
        for asked in life["briefs"]:
            text = memory.user(life["id"]).context_brief(focus=asked["focus"], token_budget=1000).text
            self.briefs += (found := [word in text.lower() for word in asked["must"]])
            if show:
                print(f"{asked} {found}\n{text}\n")

    def __str__(self) -> str:
        shares = [
            f"{name} {sum(marks)} of {len(marks)} ({sum(marks) / max(len(marks), 1):.2f})"
            for name, marks in (
                ("fields", self.fields),
                ("interests", self.interests),
                ("briefs", self.briefs),
            )
        ]
        return f"{', '.join(shares)}, {len(self.false)} false {self.false or ''}"


def _match(shown: str, true: str) -> bool:
    """One has all the words of the other, in any inflection."""
    these, those = set(terms(shown)), set(terms(true))
    return these <= those or those <= these


def sessions_of(life: Life) -> Iterator[dict[str, Any]]:
    """The arguments of one `memory_ingest` for each session."""
    for session in life["sessions"]:
        said = [(role, turn[role]) for turn in session["turns"] for role in ("user", "assistant")]
        start = datetime.fromisoformat(session["at"])
        messages = [
            {"role": role, "content": text, "at": (start + timedelta(seconds=20 * number)).isoformat()}
            for number, (role, text) in enumerate(said)
            if text
        ]
        yield {"conversation_id": session["id"], "messages": messages}


def stand_in_for(life: Life) -> RecordedModel:
    model = RecordedModel()
    for session in life["sessions"]:
        for turn in session["turns"]:
            model.record(turn["user"], turn["claims"])
    return model


def live(memory: CoreMemory, life: Life) -> dict[str, Any]:
    """Ingest a life session by session, and return its profile."""
    user = memory.user(life["id"])
    for session in sessions_of(life):
        user.call("memory_ingest", session)
        memory.settle(life["id"])
    if failed := [job for job in user.get_status().jobs if job.status != "completed"]:
        print(f"{life['id']}: {len(failed)} jobs did not complete. The first: {failed[0].error}")
    return user.get_profile().wire()


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--show", action="store_true", help="print each profile and brief")
    given = arguments.parse_args()
    for title, recorded in (("Rules alone", False), ("With the stand-in", True)):
        score = Score()
        with deployment(model="none", embedder="local") as memory:
            for life in read_jsonl(given.data / "chats/lives.jsonl"):
                memory.services.model = stand_in_for(life) if recorded else None
                profile = live(memory, life)
                score.add(life, profile["core"])
                score.add_briefs(life, memory, given.show)
                if given.show:
                    print(f"  {profile['summary']}\n    {profile['core']}\n    {profile['profile']}")
        print(f"{title}: {score}")


if __name__ == "__main__":
    main()
