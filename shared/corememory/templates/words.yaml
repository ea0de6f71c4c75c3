# Word lists, in lower case and without accents. A keyword may use the name of a list as a placeholder for any
# one of its single words: `ate <dish>`. Prefill also uses the entries of several words.
common: >-
  a, about, after, again, all, also, am, an, and, another, any, are, as, at, back, be, because, been, before,
  being, both, but, by, can, could, d, day, did, do, does, don, down, during, each, even, ever, every, few, finally,
  for, from, get, go, going, good, got, great, had, has, have, he, her, here, hers, him, his, how, i, if, in, into,
  is, it, its, just, last, like, ll, m, made, make, me, met, more, most, much, my, need, new, next, nice, no, not,
  now, of, off, ok, on, once, one, only, or, other, our, out, over, pm, re, really, s, she, should, so, some, still,
  t, than, that, the, their, them, then, there, these, they, this, those, time, to, too, tv, until, up, us, ve,
  very, was, we, went, were, what, when, where, which, while, who, why, will, with, would, you, your
calendar: >-
  monday, tuesday, wednesday, thursday, friday, saturday, sunday, january, february, march, april, may, june, july,
  august, september, october, november, december, today, tomorrow, yesterday, tonight, christmas, easter,
  thanksgiving, halloween, diwali, god
weekday: monday, tuesday, wednesday, thursday, friday, saturday, sunday
month: january, february, march, april, may, june, july, august, september, october, november, december
count: >-
  one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, fifteen, twenty, thirty, forty, fifty,
  sixty, hundred
det: a, an, the, my, our, some, this, that, his, her, their, another
period: day, morning, evening, night, afternoon, week, weekday, weekend, month, workday
meal: breakfast, brunch, lunch, dinner, supper, meal, dessert, snack, feast
chore: >-
  apply, arrange, ask, book, bring, buy, call, cancel, change, chase, check, clean, collect, complete, confirm, contact,
  draft, drop, email, file, fill, finish, fix, follow, get, grab, mail, message, mow, order, organise, organize,
  pay, phone, pick, prepare, print, refill, register, renew, repair, replace, reply, reschedule, respond, return,
  review, ring, rsvp, schedule, sell, send, ship, sign, sort, submit, take, text, update, upload, wash, water, write
dish: >-
  bacon, bagel, baklava, barbecue, bbq, beef, bibimbap, biriyani, biryani, biscuit, bolognese, bread, brisket,
  brownie, burger, burrito, cake, calamari, carbonara, casserole, ceviche, cheese, cheeseburger, cheesecake,
  chicken, chili, chilli, chocolate, chowder, cobbler, cookie, couscous, crab, crepe, croissant, cupcake, curry,
  custard, dal, dim sum, donut, dosa, doughnut, dumpling, egg, enchilada, fajita, falafel, fish and chips, focaccia,
  fondue, french toast, fried chicken, fried rice, fries, frittata, gelato, gnocchi, goulash, granola, guacamole,
  gumbo, gyoza, gyro, ham, hamburger, hot dog, hot pot, hummus, ice cream, icecream, kebab, kimchi, laksa, lamb,
  lasagna, lasagne, lentil, loaf, lobster, mac and cheese, macaroni, masala, meat, meatball, meatloaf, milkshake,
  muffin, mussel, mutton, naan, nacho, nigiri, noodle, oatmeal, omakase, omelet, omelette, oyster, pad thai,
  paella, pancake, paneer, pasta, pastry, pesto, pho, pie, pizza, pork, porridge, potato, prawn, pudding,
  quesadilla, quiche, ramen, ravioli, ribeye, ribs, rice, risotto, salad, salmon, salsa, samosa, sandwich, sashimi,
  sauce, sausage, scallop, schnitzel, scone, seafood, shakshuka, shawarma, shrimp, smoothie, soup, sourdough,
  spaghetti, steak, stew, stir fry, sundae, sushi, taco, tagine, tamale, tapas, tart, tempura, teriyaki, tikka,
  tiramisu, toast, tofu, tortilla, tuna, udon, waffle, yogurt
cuisine: >-
  american, argentinian, asian, brazilian, british, cajun, cantonese, caribbean, chinese, cuban, ethiopian,
  filipino, french, georgian, german, greek, indian, indonesian, italian, jamaican, japanese, korean, lebanese,
  malaysian, mediterranean, mexican, middle eastern, moroccan, nepalese, persian, peruvian, polish, portuguese,
  sichuan, spanish, thai, turkish, vegan, vegetarian, vietnamese
eatery: >-
  bakery, bistro, brasserie, buffet, cafe, cafeteria, cantina, deli, diner, eatery, gastropub, izakaya, osteria,
  pizzeria, restaurant, steakhouse, taqueria, taverna, trattoria
ingredient: >-
  almond, basil, bean, broth, butter, carrot, celery, chickpea, cilantro, cinnamon, cocoa, coriander, cream, cumin,
  flour, garlic, ginger, herb, honey, lemon, lime, milk, miso, mushroom, mustard, oat, oil, onion, oregano, paprika,
  parmesan, parsley, pepper, rosemary, salt, shallot, soy, spice, spinach, sugar, tahini, thyme, tomato, turmeric,
  vanilla, vegetable, veggie, vinegar, yeast
measure: cup, tbsp, tsp, tablespoon, teaspoon, g, gram, kg, ml, oz, ounce, lb, pound, clove, pinch, can, slice
length: k, km, kms, kilometer, kilometre, mile, mi, meter, metre, lap, yard
exercise: >-
  aerobics, barre, bench press, bodybuilding, boxing, bouldering, burpee, calisthenics, cardio, crossfit, cycling,
  deadlift, elliptical, hiit, jog, jogging, kettlebell, kickboxing, lunge, parkrun, peloton, pilates, powerlifting, pullup,
  pushup, rowing, situp, squat, tabata, treadmill, triathlon, vinyasa, weightlifting, yoga, zumba
sport: >-
  badminton, basketball, climbing, cricket, football, golf, hiking, hockey, judo, karate, kayaking, padel,
  pickleball, racquetball, rugby, running, skating, skiing, soccer, softball, squash, surfing, swimming, tennis,
  volleyball, walking
muscle: abs, arm, bicep, calves, chest, core, glute, hamstring, leg, muscle, quad, shoulder, tricep
storage: >-
  attic, basement, basket, bin, box, cabinet, cellar, closet, container, crate, cupboard, drawer, freezer, garage,
  glovebox, hook, larder, locker, loft, pantry, pegboard, rack, safe, shed, shelf, shelves, storage, storeroom, toolbox, tote,
  trunk, tub, wardrobe, workbench
role: >-
  accountant, actor, administrator, adviser, advisor, agent, analyst, architect, artist, assistant, associate,
  attorney, baker, banker, barista, biologist, broker, builder, buyer, carpenter, ceo, cfo, chef, cio, cmo, coach, cofounder,
  consultant, contractor, coo, coordinator, counsel, cto, curator, dentist, designer, developer, director, doctor,
  economist, editor, electrician, engineer, executive, founder, illustrator, instructor, intern, investor,
  journalist, lawyer, lead, lecturer, librarian, manager, marketer, mechanic, midwife, musician, nurse, officer, owner,
  paramedic, partner, pharmacist, photographer, physio, physiotherapist, physicist, pilot, planner, plumber, president, producer, professor,
  programmer, realtor, psychologist, receptionist, recruiter, rep, representative, researcher, scientist, solicitor, specialist, strategist, student,
  supervisor, surgeon, teacher, technician, therapist, trainer, translator, vet, vp, writer
tie: >-
  acquaintance, aunt, boss, brother, classmate, colleague, cousin, coworker, flatmate, friend, landlord, mentor,
  neighbor, neighbour, nephew, niece, roommate, sister, teammate, uncle
gathering: >-
  conference, convention, expo, fair, festival, hackathon, meetup, mixer, party, reunion, seminar, summit,
  symposium, wedding, workshop
session: >-
  meeting, standup, stand-up, sync, retro, retrospective, kickoff, kick-off, huddle, debrief, review, call,
  check-in, all-hands, one-on-one, 1:1, planning, workshop
genre: >-
  action, adventure, animation, biography, comedy, crime, drama, fantasy, historical fiction, horror, memoir,
  mystery, non-fiction, nonfiction, poetry, rom-com, romance, sci-fi, science fiction, self-help, thriller, western
channel: netflix, hbo, hulu, imax, disney, showtime, crunchyroll, mubi
country: >-
  albania, argentina, armenia, australia, austria, bahamas, barbados, belgium, belize, bhutan, bolivia, botswana,
  brazil, bulgaria, cambodia, canada, chile, china, colombia, costa rica, croatia, cuba, cyprus, czechia, denmark,
  ecuador, egypt, england, estonia, ethiopia, fiji, finland, france, germany, ghana, greece, guatemala, hungary,
  iceland, india, indonesia, ireland, israel, italy, jamaica, japan, kenya, korea, laos, latvia, lebanon,
  lithuania, madagascar, malaysia, maldives, malta, mauritius, mexico, mongolia, montenegro, morocco, namibia,
  nepal, netherlands, new zealand, nigeria, north korea, northern ireland, norway, oman, pakistan, panama, peru, philippines, poland, portugal,
  romania, russia, rwanda, scotland, serbia, singapore, slovakia, slovenia, south africa, south korea, spain,
  sri lanka, sweden, switzerland, taiwan, tanzania, thailand, tunisia, turkey, uganda, ukraine, united kingdom,
  united states, uruguay, usa, uzbekistan, vietnam, wales
place: >-
  africa, agra, alaska, algarve, alps, amalfi, amsterdam, arizona, asia, athens, bali, bangkok, barcelona, beijing,
  berlin, boston, brussels, budapest, buenos aires, cairo, california, cancun, cape town, caribbean, chicago,
  colorado, copenhagen, crete, delhi, disneyland, dolomites, dubai, dublin, dubrovnik, edinburgh, europe, florence,
  florida, goa, grand canyon, hanoi, havana, hawaii, himalayas, hong kong, istanbul, jaipur, kashmir, kerala,
  krakow, kyoto, las vegas, lisbon, london, los angeles, machu picchu, madeira, madrid, mallorca, marrakech, maui,
  melbourne, mexico city, miami, milan, montreal, mumbai, munich, naples, nashville, new orleans, new york, nyc,
  oaxaca, orlando, osaka, oslo, paris, patagonia, phuket, porto, prague, provence, reykjavik, rio, rome,
  san diego, san francisco, santorini, sardinia, seattle, seoul, seville, shanghai, sicily, stockholm, sydney,
  taipei, texas, tokyo, toronto, tuscany, vancouver, vegas, venice, vienna, yellowstone, yosemite, zanzibar, zurich
compass: north, south, east, west, northern, southern, eastern, western, central
sight: >-
  beach, canyon, castle, cathedral, coast, fjord, glacier, island, lake, landmark, monument, mountain, museum,
  palace, ruins, scenery, seaside, volcano, waterfall
feeling: >-
  angry, anxious, ashamed, blessed, calm, content, depressed, disappointed, discouraged, drained, emotional,
  exhausted, frustrated, grateful, guilty, homesick, hopeful, irritable, lonely, low, nervous, nostalgic,
  optimistic, overwhelmed, peaceful, proud, relieved, restless, sad, scared, stressed, thankful, tired, unmotivated,
  upset, worried
verdict: >-
  amazing, awesome, awful, bad, beautiful, best, boring, brilliant, decent, disappointing, excellent, fantastic,
  favorite, favourite, good, great, incredible, lovely, mediocre, nice, outstanding, perfect, superb, terrible,
  wonderful, worst
