"""Prefill takes a value only where the note says that it is so."""

from datetime import UTC, datetime

import pytest

from corememory.templates.catalogue import Catalogue
from corememory.templates.note import Note
from corememory.templates.prefill import prefill

TEMPLATES = Catalogue().templates


def filled(template, text):
    return prefill(TEMPLATES[template], Note.of(text, datetime(2026, 3, 2, 15, tzinfo=UTC)))


def cases(answers):
    return [(text, answer) for answer, texts in answers.items() for text in texts]


WOULD_RETURN = {
    True: [
        "Great ramen. Would go back.",
        "10/10 would go back",
        "great food would go back",
        "Not cheap, but I'd definitely go back",
        "It wasn't cheap and I'd still go back",
        "No complaints, we'll be back",
        "Can't wait to go back!",
        "I wouldn't hesitate to go back",
        "No doubt we'll be back",
        "I think I'd go back",
        "My wife and I would happily go back",
        "I'd go back, even if it is a long drive",
        "I wasn't sure at first, but I'd go back",
        "Would I go back? Absolutely.",
        "Would return: yes",
    ],
    False: [
        "I don't think I'd go back",
        "The soup was fine. I don’t think I’d go back.",
        "dont think id go back",
        "I really do not think that we will ever come back",
        "Can't say I'd go back",
        "I can't see myself going back",
        "No way I'd go back",
        "There's no chance we'll be back",
        "Not a place I would return to",
        "Not somewhere I'd go again",
        "I wouldn't ever go back",
        "Won't be rushing back",
        "I wouldn't go back even if you paid me",
        "Cold pasta, rude waiter, never again",
        "Would I go back? No.",
        "Would go back: no",
    ],
    None: [
        "Not sure I'd go back",
        "I'm not sure, to be honest, that I'd go back",
        "I doubt we'll be back",
        "Maybe I'll go back",
        "I might not go back",
        "I don't know if I'd go back",
        "I can't say I wouldn't go back",
        "I'd go back if they lowered the prices",
        "If they fix the service, I'll be back",
        "I won't go back unless they change the chef",
        "I'd go back as long as someone else pays",
        "I'd only go back for the view",
        "Would go back, maybe",
        "Had it been cheaper I would go back",
        "I'd go back when they fix the menu",
        "It's unlikely we'll go back",
        "I don't think, after the way they treated us, I'd go back",
        "Would I go back?",
        "My wife would go back",
        "Tom says he'd go back",
        "The waiter said I'll be back with the bill",
        "Nobody in their right mind would go back",
        "I'd go back for drinks but I wouldn't go back for dinner",
        "I'd go back. Just kidding.",
        "I will return the umbrella they lent me",
        "The waiter did not come back for an hour",
    ],
}
WOULD_RECOMMEND = {
    True: [
        "Highly recommended.",
        "Slow start, but I'd recommend it",
        "I can't recommend it enough",
        "Cannot recommend this book highly enough",
        "I would not hesitate to recommend it",
    ],
    False: [
        "I don't think I would recommend it",
        "I can't honestly say that I'd recommend it",
        "Not one I'd recommend",
        "Not recommended",
        "I wouldn't necessarily recommend it",
        "I'd recommend against it",
        "I'd recommend skipping it",
    ],
    None: [
        "Not sure I'd recommend it",
        "I'd recommend it only if you liked the first",
        "Hard to say whether I'd recommend it",
        "My sister highly recommended it",
        "It came highly recommended and bored me",
        "A friend recommended it",
        "Would you recommend it?",
        "I recommend reading Hyperion instead",
        "Critics don't recommend it",
    ],
}
VISITED = {
    True: [
        "Visited Lisbon in May",
        "Never been to Rome until last week, when we finally visited",
        "We spent a week in Rome and never went to the Vatican",
        "Just got back from Peru, and I want to go again",
        "Visited Rome last week, want to go to Naples next",
        "Spent three days in Kyoto. I've never been so tired.",
    ],
    False: [
        "I have never visited Japan",
        "I don't think I ever visited Porto",
        "We never actually went to Lisbon",
        "I want to visit Japan",
        "Bucket list: Patagonia",
        "I went to the library for a guide, because I want to visit Japan",
    ],
    None: [
        "If I visited Japan I would start in the south",
        "I wish I had visited Kyoto",
        "We almost went to Peru",
        "We would have visited Crete but for the strike",
        "My sister visited Iceland",
        "I spent hours reading about Japan",
        "Not sure if I visited Porto as a child",
        "Lovely Rome, though we never stayed out late",
    ],
}


@pytest.mark.parametrize("template", ["restaurant_review", "travel_destination"])
@pytest.mark.parametrize(("text", "answer"), cases(WOULD_RETURN))
def test_would_return(template, text, answer):
    assert filled(template, text).get("would_return") is answer


@pytest.mark.parametrize("template", ["book_review", "movie_review"])
@pytest.mark.parametrize(("text", "answer"), cases(WOULD_RECOMMEND))
def test_would_recommend(template, text, answer):
    assert filled(template, text).get("would_recommend") is answer


@pytest.mark.parametrize(("text", "answer"), cases(VISITED))
def test_visited(text, answer):
    assert filled("travel_destination", text).get("visited") is answer


@pytest.mark.parametrize(
    ("template", "field", "text", "value"),
    [
        ("task", "priority", "Renew the permit, I don't think it's urgent", None),
        ("task", "priority", "Renew the permit, nothing urgent", None),
        ("task", "priority", "Renew the permit. It isn't high priority", None),
        ("task", "priority", "Renew the permit, it might be urgent", None),
        ("task", "priority", "Don't forget to call the bank asap", "urgent"),
        ("task", "status", "Call the bank. Status: not done", None),
        ("task", "task_description", "I don't need to call the bank", None),
        ("task", "task_description", "Don't forget to call the bank", "call the bank"),
        ("task", "task_description", "Maybe I should call the bank", "call the bank"),
        ("goal_tracker", "goal_name", "I don't want to run a marathon", None),
        ("workout", "intensity", "Ran 5k. I wouldn't call it easy", None),
        ("workout", "intensity", "Ran 5k, far from easy", None),
        ("workout", "intensity", "Not the easy run that I had planned", None),
        ("workout", "intensity", "Didn't sleep, so the run was hard", "hard"),
        ("workout", "activity", "No yoga today, swam instead", "swam"),
        ("workout", "activity", "Not feeling great and ran 5k anyway", "ran"),
        ("task", "priority", "Can you remind me to pay the rent asap?", "urgent"),
        ("recipe", "difficulty", "Not hard at all, really easy", "easy"),
        ("project_tracker", "status", "The rollout will be completed in May", None),
        ("project_tracker", "status", "The rollout is almost completed", None),
        ("project_tracker", "status", "The rollout is no longer on hold", None),
        ("project_tracker", "status", "Is the rollout on hold?", None),
        ("project_tracker", "blockers", "We are no longer blocked on legal", None),
        ("meeting_notes", "decisions_made", "We have not yet agreed on a price", None),
        ("journal_entry", "mood", "I don't feel good", None),
        ("journal_entry", "mood", "It wasn't really a good day", None),
        ("journal_entry", "mood", "I hope tomorrow is a good day", None),
        ("journal_entry", "mood", "Didn't sleep much but I feel great", "great"),
        ("inventory_item", "condition", "The tent is not broken, just worn", "worn"),
        ("inventory_item", "condition", "The tent isn't in good condition", None),
        ("habit_tracker", "frequency", "I stretch, though not every day", None),
        ("habit_tracker", "frequency", "I want to stretch every day", "daily"),
        ("restaurant_review", "cuisine_type", "It's not Italian, it's Greek", "Greek"),
        ("restaurant_review", "cuisine_type", "I didn't like the Thai place", "Thai"),
        ("restaurant_review", "cuisine_type", "Great Thai food, if a bit pricey", "Thai"),
        ("restaurant_review", "favorite_dishes", "Not the best pizza", None),
        ("restaurant_review", "favorite_dishes", "I don't think the steak was great", None),
        ("restaurant_review", "rating", "Not 5 stars, more like 3 stars", 3),
        ("movie_review", "type", "I wouldn't recommend this movie", "movie"),
        ("person", "interests", "Met Ola, who never likes surprises", None),
    ],
)
def test_a_denied_or_doubted_value_is_left_out(template, field, text, value):
    assert filled(template, text).get(field) == value


@pytest.mark.parametrize(
    ("text", "name", "cuisine"),
    [
        ("Dinner at The French Laundry", "The French Laundry", None),
        ("Dinner at the French Laundry", "French Laundry", None),
        ("dinner at the french laundry", None, None),
        ("The French Laundry was superb, 5 stars", "The French Laundry", None),
        ("Went to The French Laundry last night", "The French Laundry", None),
        ("Lunch at The Greek House, which is really Turkish", "The Greek House", "Turkish"),
        ("Brunch at The Good Egg", "The Good Egg", None),
        ("Dinner at House of Thai", "House of Thai", None),
        ("Dinner at Nopa, paid with American Express", "Nopa", None),
        ("Beignets in the French Quarter", None, None),
        ("Dinner at the Italian place", None, "Italian"),
        ("dinner at the italian on the corner", None, "italian"),
        ("Tried Ethiopian for lunch", None, "Ethiopian"),
        ("New Thai restaurant on 5th", None, "Thai"),
        ("Best Italian I have had", None, "Italian"),
        ("Had South Indian food at Dosa Hut", "Dosa Hut", "Indian"),
        ("GREAT THAI FOOD TONIGHT", None, "THAI"),
        ("Lunch at the Google office", None, None),
        ("Great Mexican Food at Taco Bell", "Taco Bell", "Mexican"),
        ("Dinner with my French colleague at Dishoom", "Dishoom", None),
        ("The Pasta was superb", None, None),
    ],
)
def test_a_restaurants_name_is_no_cuisine(text, name, cuisine):
    values = filled("restaurant_review", text)
    assert (values.get("restaurant_name"), values.get("cuisine_type")) == (name, cuisine)


@pytest.mark.parametrize(
    ("template", "field", "text", "value"),
    [
        ("movie_review", "type", "Watched The Truman Show", None),
        ("movie_review", "type", "Watched The Truman Show, a lovely film", "movie"),
        ("movie_review", "type", "Watched 'the late show' again", None),
        ("movie_review", "type", "Watched Severance Season 2", "tv_show"),
        ("travel_destination", "country", "Explored Little Italy", None),
        ("travel_destination", "country", "Flew Air France to Tokyo, Japan", "Japan"),
        ("travel_destination", "country", "New Mexico was hot", None),
        ("travel_destination", "country", "Trip to Northern Ireland", "Northern Ireland"),
        ("travel_destination", "country", "Trip to Northern Italy", "Italy"),
        ("travel_destination", "country", "Visited New Zealand", "New Zealand"),
        ("travel_destination", "country", "Ate turkey in Boston", None),
        ("travel_destination", "destination_name", "Saw Paris Hilton in Rome", "Rome"),
        ("workout", "intensity", "Ran 5k to the Hard Rock Cafe", None),
        ("workout", "activity", "Swam on Boxing Day", "Swam"),
        ("workout", "activity", "Did Pilates for an hour", "Pilates"),
        ("workout", "activity", "Tough CrossFit WOD", "CrossFit"),
        ("recipe", "difficulty", "Pancakes from Easy Street Diner", None),
        ("recipe", "cuisine_type", "Thai Green Curry: simmer for 20 minutes", "Thai"),
        ("task", "priority", "Need to call Urgent Care", None),
        ("task", "priority", "URGENT Pay the rent", "urgent"),
        ("task", "priority", "High Priority: pay the rent", "high"),
        ("task", "status", "Pay the rent. Status: In Progress", "in_progress"),
        ("project_tracker", "status", "The Active Directory migration is on hold", "paused"),
        ("project_tracker", "status", "Kicked off project Active", None),
        ("goal_tracker", "category", "My goal is to write for the Financial Times", None),
        ("habit_tracker", "frequency", "Read the Daily Mail every Sunday", "weekly"),
        ("inventory_item", "category", "The Kitchen Confidential hardback is in the attic", None),
        ("inventory_item", "condition", "My Broken Social Scene records are in the attic", None),
        ("learning_note", "proficiency", "Learned about chips from Advanced Micro Devices", None),
        ("journal_entry", "mood", "Watched Good Day Sunshine", None),
        ("restaurant_review", "favorite_dishes", "Lunch at Best Burger", None),
    ],
)
def test_a_word_of_a_name_chooses_nothing(template, field, text, value):
    assert filled(template, text).get(field) == value


def test_a_suggestion_is_prefilled_so(quick):
    note = "Dinner at The French Laundry. The food was fine. I don't think I'd go back."
    best = quick.suggest_templates(content=note).suggestions[0]
    assert best.prefill == {"restaurant_name": "The French Laundry", "would_return": False}
