"""A user whose every text is awkward, and the pages that show them."""

from urllib.parse import urlencode

from corememory.access.caller import caller_for
from corememory.access.tokens import issue_token

MARKUP = "<img src=x class=planted>"
LONG = "W" * 90
ENTITY = f"entity?{urlencode({'id': MARKUP})}"
SHOWING_MARKUP = (
    *("profile", "overview", "memories", "memories?q=planted", "write"),
    *("ask?q=planted", "tags", "people", ENTITY, "access", "templates"),
)
OTHERS = ("facts", "rejected", "data", "status", "settings", "spaces")


def plant(site, space, ada):
    """Markup, a long word and right-to-left text, wherever a user or a client can put words."""
    scopes = ["memory:write", "profile.core:write"]
    issue_token(space, caller_for(MARKUP, scopes))
    client = site.memory.user(space.uid, MARKUP, scopes)
    client.profile_update(patch={"name": MARKUP, "interests": [MARKUP, LONG, "الخط العربي"]})
    traits = dict.fromkeys(
        ("openness", "conscientiousness", "extraversion", "agreeableness", "neuroticism"), 0.5
    )
    for _ in range(2):
        client.save_user_analysis(**traits, summary=MARKUP)
    names = [MARKUP, LONG, "ليلى"]
    text = f"I live in Ghent. {MARKUP} {LONG * 3}"
    client.create_memory(id="planted", content=text, title=MARKUP, tags=names, related_entities=names)
    ada.create_memory(content="I was diagnosed with diabetes.")
    ada.save_template(template_name=MARKUP, template_description=LONG, fields=[{"name": "a"}])
    ada.set_preferences(patch={"companion": {"enabled": True}})
