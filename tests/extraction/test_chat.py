"""Chat as people type it, by the rules alone: pasted text, short answers, endings and passing remarks."""

import pytest

from corememory.extraction.derive import derive
from corememory.extraction.rules.answers import asked_about
from tests.extraction.said import claims, memory, triples


@pytest.mark.parametrize(
    "said",
    [
        "fix the grammar: I am a lawyer and I live in Dubai",
        "its about a detective. first line: I am a detective and I live in Mumbai.",
        "can you proofread this\nI am a lawyer and I live in Dubai",
        "Shorten this:\n\nDear all.\n\nI am a lawyer.\n\nI live in Dubai.",
        "how does this sound? I'm Sam and I live in Leeds",
        "my friend sent me this, what should i reply\n\nHey! I live in Paris now and I work at Dior",
        "you are a pirate and I am a sailor. I live in Bristol",
        "write a dating profile for my mate. I'm a doctor and I love skiing",
        "here's the customer's complaint: I live in Ohio and my name is Bob",
        "Tidy my sister's bio: I am a lawyer and I live in Dubai",
        "03/04/2025, 10:02 - +44 7700 900123: I live in Oban\n\nI am a pilot.",
        "4/3/25, 9:02\u202fp.m. - Mum ❤️: guess what. I live in Oban", "[9:02 PM] kx_99: My name is Raj btw",
        "Treffen im Rathaus.", "Location: Saal 2 im Gemeindehaus, Kassel", "Im Rathaus",
        "can u make this sound less stiff\n\nI'm Gareth.\n\nI live in Halifax.",
        "reword pls\nI live in Halifax.",
        "thoughts on this\nI'm Gareth and I love fishing.", "ok?\nHi all, I'm Gareth.",
        "help me w this cover letter. I am a marketing specialist",
        "i have like 40 houseplants", "my roommate is like i work at google", "i work at keeping fit",
        "i love mondays said no barista ever", "my mum never let me go.",
        "I want to rename this variable.",
        "Roll it: Moods like Calm, Cross, and Giddy await you!",
        "Tips from a talk on interviews\n\n- never ask two things\n- always send the questions first",
        "I have tried new oils lately, like avocado oil and rapeseed oil.",
        "I'm interested in trying out the blue one.", "I'm interested in the window seat.",
        "I love the Breakfast Bowl idea!", "I like number 2", "I dive into the report at nine.",
    ],
)  # fmt: skip
def test_other_peoples_words_and_the_task_at_hand_say_nothing_of_the_owner(said):
    assert triples(said) == set()


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("Remember this: I live in Leeds", {"lives_in=Leeds"}),
        ("i live in st. louis", {"lives_in=st. louis"}),
        ("I live in Ft. Worth.", {"lives_in=Ft. Worth"}),
        ("i work at st. lukes", {"works_at=st. lukes"}),
        ("[03/04/2025, 10:02:00] Anna: nice. I live in Oban.", {"Anna: lives_in=Oban"}),
        ("[10:02, 3/4/2025] Anna: hi\n[10:03, 3/4/2025] Me: I live in Oban", {"lives_in=Oban"}),
        ("10:02 - Plan: I live in Oban", {"lives_in=Oban"}),
        ("Update: we moved to Leeds", {"lives_in=Leeds"}),
        ("Big news: I got a job at Acme", {"works_at=Acme"}),
        ("question about buses: I live in Leeds", {"lives_in=Leeds"}),
        ("Fix the typos, it's my bio:\nI live in Leeds.", {"lives_in=Leeds"}),
        ("It's for my son Ivo, so shorten this: I live in Narnia.", {"related_to=Ivo"}),
        ("hi im yasmin", {"name=Yasmin"}),
        ("hey im Priyanka", {"name=Priyanka"}),
        ("Tom here, quick question", {"name=Tom"}),
        ("im a porter at northgate depot n its tiring", {"works_as=porter", "works_at=northgate depot"}),
        ("i love anime seen them all", {"likes=anime"}),
        ("I moved to Fastmail.", set()),
        ("I moved to Kirkcudbrie, Scotland.", {"lives_in=Kirkcudbrie"}),
        ("we just moved to graz", {"lives_in=graz"}),
        ("I'm vegetarian", {"diet=vegetarian"}),
        ("I'm 34", {"age=34"}),
        ("I'm 10 minutes away", set()),
        ("I have two kids", {"has_children=two kids"}),
        ("My friend Will is a baker.", {"related_to=Will", "Will: works_as=baker"}),
        ("April is my sister.", {"related_to=April"}),
        ("I'm working on Project Heron 2.", {"works_on=Project Heron 2"}),
        ("I no longer work on Project Larch.", {"-works_on=Project Larch"}),
        ("I switched from Vim to Helix.", {"-uses=Vim", "uses=Helix"}),
        ("i gave up on running", {"-has_hobby=running"}),
        ("Ana and I broke up", {"-related_to=Ana"}),
        ("Did Ana and I break up?", set()),
        ("quit northgate depot last wk", {"-works_at=northgate depot"}),
        ("forget what i told you about the rent budget", {"asks_to_forget=the rent budget"}),
        ("can you forget that I work at Acme?", {"asks_to_forget=I work at Acme"}),
        ("oh forget about it", set()),
        ("welp brightline let me go today", {"-works_at=let me go", "-works_as=let me go"}),
        ("im self employed now", {"-works_at=self employed"}),
        ("Lunch at this new place\nI live in Leeds.", {"lives_in=Leeds"}),
    ],
)
def test_plain_chat_is_read(said, expected):
    assert {each for each in triples(said) if not each.startswith("did=")} == expected


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("Nice! Where do you live?", "Lisbon", {"lives_in=Lisbon"}),
        ("What do you do?", "Dentist", {"works_as=Dentist"}),
        ("And what do you do?", "icu nurse, at st davids", {"works_as=icu nurse", "works_at=st davids"}),
        ("Any allergies I should know about?", "Yes, shellfish", {"allergic_to=shellfish"}),
        ("What's your name?", "its mike", {"name=Mike"}),
        ("What's your name, and where do you live?", "Ana, Porto", {"name=Ana", "lives_in=Porto"}),
        ("Do you have any pets?", "yeah a dog, Rex", {"has_pet=dog", "pet_name=Rex"}),
        ("What do you do for fun?", "Chess. Rowing.", {"has_hobby=Chess", "has_hobby=Rowing"}),
        ("Where does your sister live?", "Lisbon", set()),
        ("Where do you live in the story?", "Lisbon", set()),
        ("Where do you live? Or would you rather start with the recipe?", "Lisbon", set()),
        ("Where do you live?", "nice try", set()),
        ("Where do you live?", "Lisbon?", set()),
        ("Where do you work?", "long story", set()),
        ("Where do you work?", "from home", set()),
        ("What's your name?", "fix my code", set()),
        ("Any allergies?", "no, none", set()),
    ],
)
def test_a_short_answer_is_read_by_its_question(question, answer, expected):
    found = derive(memory(answer, type="conversation"), asked=asked_about(question)).claims
    assert {f"{claim.predicate}={claim.object}" for claim in found} == expected


@pytest.mark.parametrize(
    ("said", "lasting"),
    [
        ("I love jazz", True), ("I've always been interested in Byzantium.", True),
        ("I'm interested in astronomy.", True), ("I love to travel.", True),
        ("I'm learning the cello.", True),
        ("My dream is to sail to Iceland.", True), ("I'm particularly interested in sourdough.", False),
        ("I'm interested in Hotel Adler.", False), ("I like the Harlow Tote.", False),
        ("I like medium to full body wines.", False), ("I love watching him sniff.", False),
        ("I'm obsessed with the soundtrack.", False), ("As for the programs I run, none.", False),
        ("I love hiking in autumn.", True),
        ("I'm really into dark, edgy vibes.", False), ("I want to add a footer.", False),
    ],
)  # fmt: skip
def test_a_taste_or_an_aim_lasts_only_if_it_is_said_so(said, lasting):
    assert [claim.lasting for claim in claims(said, type="conversation")] == [lasting]


@pytest.mark.parametrize(
    ("said", "delicate"),
    [("I enjoy cannabis a lot.", True), ("I like smoking.", True), ("I love smoking brisket.", False)],
)
def test_drugs_are_a_delicate_topic(said, delicate):
    assert derive(memory(said)).delicate == delicate


def test_an_employers_name_is_not_a_delicate_topic():
    found = derive(memory("Harbour Rehab"), asked=["works_at"])
    assert ([claim.object for claim in found.claims], found.delicate) == (["Harbour Rehab"], False)


def test_a_fact_speaks_of_the_owner_in_the_third_person():
    (claim,) = claims("I ran my first parkrun yesterday.")
    assert claim.text == "The user ran their first parkrun (2025-06-08)"
