# yaml-language-server: $schema=corememory.schema.json
# What your app remembers about its users. All of it is optional. Deploy the functions after a change.

# Your own collections. Creating, editing or deleting a document there does the same to its memory.
# mirror:
#   - collection: users/{uid}/notes
#     content: text # The document's field that holds the text.
#     created_at: createdAt
#   - collection: reviews
#     user_field: authorId # For a path with no {uid}.
#     content: body

# Fields that you want in each profile, beside the built-in ones.
# fields:
#   diet:
#     description: What they eat
#     choices: [omnivore, vegetarian, vegan]

# Topics that the model should look out for, and those that it should keep out of the profile.
# remember: [training goals]
# ignore: [politics]
