# Patterns that find a value in a note. The group `v` is the value; earlier patterns are the surer ones.
# Case is ignored. `<word>` is a macro below, or a list of words.yaml.
macros:
  Cap: (?-i:[A-ZÀ-ÖØ-ÞĀ-ſΑ-ΩА-Я])(?:[\w&]|[-'’.](?=\w)){0,30}
  Name: '(?<![\w''’])<Cap>(?: (?:(?:de|van|von|da|del|di|la|le|al|bin|&) )?<Cap>){0,3}'
  Person: (?:(?:Dr|Mr|Mrs|Ms|Prof)\.? )?<Name>
  People: <Person>(?:(?:, and |, | and )<Person>){0,15}
  Title: (?<![\w'’])<Cap>(?::? (?:(?:of|the|and|in|a|an|to|for|at|on) ){0,2}(?!(?:<channel>|<calendar>|kindle|audible|i)\b)(?:<Cap>|\d{4}\b)){0,7}
  quoted: (?<!\w)["“'‘](?P<v>\w(?:[^"“”'‘’\n]|['’](?=\w)){0,100})["”'’](?!\w)
  in: (?:[^.!?;\n]|\.(?=\w))
  clause: <in>{2,300}
  phrase: (?:[^.,!?;:()\n—–]|[.,](?=\d)){2,120}
  short: (?:[^.,!?;:()\n—–]|[.,](?=\d)){2,80}?
  stop: (?=\s*(?:[.,](?!\d)|[!?;:()\n—–]|$)| (?:- |(?:but|because|so|which|who|today|yesterday|tonight|last|this)\b))
  open: (?:^|(?<=[.!?;:]\s)|(?<=\n))
  the: (?:(?:the|a|an|my|our|some) )?
  spelt: \b<count>(?:[ -]<count>)?\b
  n: (?:\d{1,6}(?:[.,]\d{1,3})?|<spelt>)
  span: '(?:(?:<n>|an?|half an)[ -]?(?:hours?|hrs?|minutes?|mins?)\b(?: (?:and )?<n> ?(?:minutes?|mins?)\b)?)'
  day: '(?:(?:next |this )?<weekday>|tomorrow|today|tonight|\d{4}-\d\d-\d\d|<month> \d\d?(?:st|nd|rd|th)?(?:,? \d{4})?|(?:the )?\d\d?(?:st|nd|rd|th)? (?:of )?<month>(?: \d{4})?)'
  word: (?!(?:a|an|the|at|of|in|for|with|and|is|as|to|from|my|our|her|his|their|new|who|met|was)\b)[\w-]{2,25}
  job: '(?:(?:head|director|vp|vice president|chief) of <word>(?: <word>)?|s?vp <word>|(?:<word> ){0,3}<role>)\b'
  calling: (?:<word> )?(?!<tie>|fan|regular|member|guest|customer|patient)<word>
  praise: (?:amazing|awesome|best|delicious|excellent|fantastic|good|great|incredible|lovely|outstanding|perfect|superb|tasty|wonderful)
  truly: '(?: (?:also|really|just|absolutely|still|do|do not|don[''’]t|never|usually|always)){0,3}'
  would: (?:\b(?:would(?:n['’]?t)?|will|won['’]?t|id)|['’](?:d|ll))
  surely: '(?: (?:\w+ly|not|never|ever|still|also|always|so|100%)){0,3}'
  the_before_name: '(?:(?-i:the) (?=<Name>\b(?! (?!<common>\b|<calendar>\b)\w)))?'
  Venue: (?!<cuisine>\b(?! <Cap>))(?:<Cap> of )?<Name>
  taste: '(?:\b(?:i|we)<truly> (?:like|love|enjoy|prefer|hate|dislike|adore|can[''’]?t stand) (?!(?:this|that|the|it|how|her|his|their)\b)<clause>|<open>my (?:favou?rite \w+(?: \w+)?|hobby|hobbies) (?:is|are)\b<clause>|<open><in>{1,40} (?:is|are) my favou?rite(?: \w+)?\s?(?:\.|$))'
  standing: \bi(?:<truly> (?:live|work|grew up|was born) (?:in|at|as|for|near)| (?:do not|don['’]t|never|can['’]?t) (?:eat|drink|cook|read|watch)|(?:['’]m| am) (?:allergic|from|a (?:big |huge )?fan))\b<clause>
  question: <open>(?!what if|how about (?!you)|why not|why don|did you know|where (?:is|are))(?:wh(?:at|o|en|ere|y|ich)|how|do|does|did|is|are|can|have)\b<clause>\?
  cheer: (?:wow|woah|whoa|aw+|oh|omg|haha|lol|hey|hi|hello|thanks|thank you|congrats|congratulations|yeah|yep|yup|totally|definitely|absolutely|sounds|that sounds|that['’]s (?:so|really|great|awesome|cool|amazing))\b
  reaction: (?:that(?:['’]s| is| sounds| must)|sounds|must (?:be|have|feel)|good (?:luck|on you|for you)|well done|thanks? (?:you )?for|congrats|hope (?:you|the|it|that)|enjoy|have an? (?:good|great|nice|safe|lovely|fun)|take care|keep (?:it )?up|get some (?:rest|sleep)|gotta (?:go|run)(?! \w)|let me know|you(?:['’](?:re|ll|ve)| (?:should|are|must|got|will|really)))\b
  request: (?:please )?(?:(?:can|could|would|will) you|(?:give|tell|show|write|find|teach|help) me|explain|summari[sz]e|translate|recommend (?:me|an?|some)|suggest (?:an?|some))\b
  # Those below have groups of their own, which prefill reads.
  after_label: '(?:\s*?(?P<lines>(?:\n[ \t]*(?:[-*•]|\d\d?[.)]) [^\n]+)+)|[ \t]*(?P<line>(?:(?![,;] \w+(?: \w+)?:)(?:[^.!?\n]|\.(?=\w))){1,500}))'
  figure: (?<![\w.])(?:-?\d{1,3}(?:,\d{3}){1,4}(?:\.\d+)?|-?\d{1,15}(?:[.,]\d+)?|(?P<spelt><spelt>))
  commitment: '(?:(?P<who><Person>)(?: (?:will|to(?= <chore>\b)|needs to|is going to)|[''’]ll) )?(?P<what>.+?)(?: (?:by|before|due|on) <day>| tomorrow)?$'
  plan: '\b(?:(?:by|before|until|due(?: on| by)?) <day>|next (?:<session>|steps?)<clause>|action items?:(?s:.*))'
  lift: '\b(?P<name>(?:(?:front|back|goblet|overhead|bench|leg|shoulder) )?(?:squat|deadlift|bench|press|row|curl|lunge|dip|(?:push|pull|sit)[- ]?up)(?:e?s)?):? (?P<sets>\d\d?) ?(?:x|×|sets of) ?(?P<reps>\d\d?)\b(?:(?: reps)? (?:at|@|with) (?P<weight>[\d.]*\d ?(?:kg|lbs?)?))?'

# Proper names. Everyday words and the names of days are trimmed from them.
names:
  person_name:
    - '\b(?:name is|name''s|named|met(?: with| up with)?|introduced (?:me |us )?to|bumped into|ran into) (?P<v><Person>)'
    - '\b(?:<tie>|contact|lead|client|guy|woman|man|recruiter|rep|someone)(?: is| called|,|:)? (?P<v><Person>)'
    - (?P<v><Person>)(?:,| is| works as) (?:an? |the |my |our )?(?:new )?(?:<job>|<tie>\b)
    - (?P<v><Person>) (?:works (?:at|for|in)|lives in|runs a|gave me (?:her|his|their))\b
    - \b(?:(?:spoke|talked|talking|chatted|chatting|connected|cards) (?:to|with)|card from) (?P<v><Person>)
    - \b<role> (?:at|from|for) <Name> is (?P<v><Person>)
    - <open>(?:i )?(?:just )?met (?P<v>(?!<tie>|someone|everyone|people|friends)[a-z]{2,20}) (?:at|today|yesterday|from)\b
  company_name:
    - '\b(?:<role>(?: <Cap>){0,2}|(?:head|director|vp) of \w+(?: \w+)?|works?|working|employed|contact|job|(?:she|he)(?:[''’]s| is) an? <calling>) (?:at|for|with|from|@) (?P<v><Name>)'
    - \b(?:ceo|cto|cfo|coo|founder|owner|president) of (?P<v><Name>)
    - \b(?:she|he)(?:['’]s| is) (?:at|with) (?P<v><Name>)
    - (?P<v><Name> (?:Inc|Ltd|LLC|Corp|GmbH|Labs|Group|Partners|Systems|Technologies))\b
  venue_name:
    - \b(?:<meal>s?|<dish>(?:e?s)?|ate|eat|eating|dined|food|drinks|coffee|menu|table|reservation) (?:\w+ ){0,4}?(?:at|from) <the_before_name>(?P<v><Venue>)
    - \b(?:at|to) <the_before_name>(?P<v><Venue>) (?:\w+ ){0,3}?for (?:an? )?(?:<meal>|<dish>|drinks|coffee)
    - \b(?:tried|ate at|dined at) (?P<v><Venue>)
    - <open>(?P<v><Name>) (?:serves|has the best|does (?:the best|great))\b
    - '\b(?-i:<eatery>|place|spot|joint)(?: called| named|,)? (?P<v><Name>)'
    - (?P<v><Name> (?=<Cap>)(?:<eatery>|grill|kitchen|tavern))\b
    - (?:<open>|\b(?:at|went to) )(?P<v>(?-i:The) <Cap> <Name>)(?= (?:was|is|last|yesterday|tonight|with)\b|[.,:!]|$)
  subject_name:
    - \b(?:is called|(?:<role>|<tie>|woman|man|guy)\b<in>{0,30}? is) (?P<v><Person>)
    - (?P<v>(?:Dr|Mr|Mrs|Ms|Prof)\.? <Name>)
    - ^(?!<tie>\b|<role>\b|contact\b|lead\b|supplier\b)(?P<v><Person>)(?::|,| from | is | has | - )
    - '(?:\b<role>(?: is)?|:) (?P<v><Person>)(?:,| from | at )'
  event_name:
    - '\b(?:at|during) (?:the )?(?P<v><Name> <gathering>(?: \d{4})?)'
  author_name:
    - \b(?:written by|author is|author:?) (?P<v><Person>)
    - (?:<Cap>|["”'’]|\b(?:book|novel|memoir|biography|thriller|stories)),? by (?P<v><Person>)
    - (?P<v><Person>)['’]s (?:new |latest |first )?(?:book|novel|memoir)
  project_name:
    - \bproject (?:called |named )?(?P<v><Name>)
    - (?P<v><Name>) project\b
  place_name:
    - \b(?:trip|vacation|holiday|honeymoon|getaway|flights?|flew|flying|travell?(?:ed|ing)?|cruise) (?:to|in|around|through) (?:the )?(?P<v><Name>)
    - \b(?:visit(?:ed|ing)?|explor(?:e|ed|ing)|toured|back from|(?:days?|weeks?|weekend|nights?) in) (?:the )?(?P<v><Name>)
    - \b(?P<v><place>)\b
    - \b(?P<v><country>)\b

# Single values, as the note words them.
phrases:
  job_title:
    - (?:\b(?:is|as|was)|['’]s) (?:an?|the|our|their) (?:new )?(?P<v><job>)
    - (?:<open>|, |\b(?:an?|the|our|is) |['’]s )(?P<v><job>)(?= (?:at|for|from|with|of|in|who|named|called)\b|[,.]|$)
    - \b(?:she|he)(?:['’]s| is) an? (?P<v><calling>) at <Cap>
    - \bworks as (?:an? )?(?P<v><short>)(?:<stop>| (?:at|for|in|and)\b)
  met_at:
    - '\b(?:met|introduced|bumped into|ran into|cards with|talking to)\b(?: (?!<role>\b|works\b|who\b|from\b)[\w''’-]+|(?<=Dr)\.){0,6}? (?:at|during|on(?= (?:the|a) (?:train|plane|flight|bus))) (?!\d|noon)(?:the |an? )?(?P<v><short>)(?:<stop>| (?:for|and|to|on|with|she|he|they|where)\b)'
    - \b(?:at|from) (?:the |an? )(?P<v>(?:[\w'’-]+ ){0,2}<gathering>)\b
  relationship:
    - (?:(?:\bis|['’]s) (?:my|our|an?)|, (?:my|our|an?)|\bnew) (?:<word> ){0,2}(?P<v><tie>|client|business partner)\b(?!['’])
    - (?<!through )(?<!via )\b(?:my|our) (?:<word> )?(?P<v><tie>|client|business partner),? <Cap>\b(?! introduced)
  introduction:
    - <open>(?P<v><in>{0,100}\b(?:introduced|met (?:\w+ )?through)\b<clause>)
  meeting_title:
    - '\b(?P<v>(?:(?!(?:<verdict>|had|long|quick|today|s)\b)<word> ){0,2}<session>(?: <session>)? (?:with <People>(?![\w''’ ])|(?:with|about|on) <short>))(?:<stop>| (?:and we|to|on <weekday>|at \d)\b)'
    - '\b(?P<v>(?:(?!(?:<verdict>|had|long|quick|today|s)\b)<word> ){0,2}(?!call\b|review\b)<session>(?: <session>)?|(?:board|client|team|sales) call)\b'
    - \b(?:to discuss|discussed) (?P<v><short>)(?:<stop>| (?:with|and)\b)
  discussion:
    - \b(?:to discuss|discussed|discussing|talked (?:about|through)|went over|covered) (?P<v><clause>)
  book_title:
    - <quoted>
    - \b(?:read|reread|reading|finished|book|novel|memoir|audiobook of) (?:called )?(?!<Name>['’]s )(?P<v><Title>)
    - (?P<v>(?!(?:finished|read|reading|loved|started|just)\b)<Title>),? by (?!<calendar>)<Cap>
  film_title:
    - <quoted>
    - \b(?:(?:re)?watch(?:ed|ing)?|binged|saw|movie|film|documentary|series|(?:season|finale|episodes?) (?:\w+ )?of) (?:called )?(?P<v><Title>)
  screen_type:
    - \b(?P<v>documentary|docuseries)
    - \b(?P<v>series|season|episode|sitcom|show|miniseries)s?\b
    - \b(?P<v>movie|film|cinema)s?\b
  country:
    - \b(?<!new )(?!(?-i:turkey|china)\b)(?P<v><country>)\b
  cuisine:
    # Without capitals, "at the french laundry" is a name and "at the french place" is none.
    - \b(?!(?<=at the )<cuisine> (?!(?:<common>|<eatery>|<dish>|place|spot|joint|food|near|takeaway)s?\b)\w)(?P<v><cuisine>)\b(?! (?:fries|toast|<tie>|<role>)\b)
  email:
    - (?<![\w.+-])(?P<v>[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,4})
  phone:
    - (?<![\w.,/$-])(?!\d{4}-\d\d?-\d\d?\b|\d{4}-\d{4}\b)(?P<v>(?=(?:[ ().+-]{0,2}\d){7})\+?\(?\d{1,4}\)?(?:[ .-]\(?\d{2,6}\)?){1,4}|\+\d{8,14})(?![\w-])
  url:
    - (?P<v>(?:https?://|www\.)[^\s<>"]{2,300}[\w/])
  website:
    - (?P<v>(?:https?://|(?<!/)www\.)(?!(?:www\.)?linkedin)[^\s<>"]{2,300}[\w/])
  linkedin:
    - (?P<v>(?:https?://)?(?:www\.)?linkedin\.com/[\w/-]{2,100})
  money:
    - '[$€£] ?(?P<v>\d[\d,]{0,12}(?:\.\d\d?)?)'
    - \b(?P<v>\d[\d,]{0,12}(?:\.\d\d?)?) (?:dollars|euros|bucks)\b
  rating:
    - '(?<![\w/.])(?P<v>[1-5](?:\.\d)?|one|two|three|four|five)(?: ?/ ?5(?![\d/])| out of (?:5|five)\b|[ -]stars?\b(?! (?:hotel|resort)))'
    - \b(?:rating|rated|rate it|give it):? (?:it )?(?:a )?(?P<v>[1-5](?:\.\d)?)(?!\d|\.\d| ?/| out\b)
  distance:
    - (?<![\w$€£.,])(?P<v><n>[ -]?<length>s?|\d{3,5} ?m)\b
  duration:
    - \b(?P<v><span>)
  hours:
    - \b(?:takes?|about|around|estimated?:?|roughly) (?P<v><span>)
  prep_minutes:
    - '\bprep(?: time)?:? (?:is |takes )?(?P<v><span>)'
    - \b(?P<v><span>) (?:of |to )?prep
  cook_minutes:
    - \b(?:cook|bake|roast|simmer|boil|fry|grill)<in>{0,60}?\b(?P<v><span>)
  servings:
    - \b(?:serves|feeds) (?P<v><n>)\b
    - \b(?P<v><n>) (?:servings|portions)
  progress:
    - \b(?P<v>\d\d?|100) ?(?:%|percent) (?:done|complete|there|of the way|through)
  streak:
    - \b(?P<v><n>)[ -](?:day streak|days (?:in a row|straight|running|without|sober)|(?:straight|consecutive) days)
    - '\b(?:day|streak(?: is| of|:)?(?: now)?(?: at)?) (?P<v>\d{1,5})\b(?! ?(?:min|hour))'
  frequency:
    - \b(?P<v>weekly|monthly|(?:every|each|once a) (?:week|month)|every <weekday>)\b
    - \b(?P<v>daily|nightly|(?:every|each) (?:single )?(?:day|morning|evening|night)|days in a row)\b
  date:
    - \b(?P<v>yesterday|last (?:night|<weekday>)|<day>)\b
  due_date:
    - '\b(?P<v>(?:by|before|until|due(?: on| by)?|deadline(?: is|:)?) <day>)\b'
    - \b(?P<v>tomorrow|(?:next|this|on) <weekday>)\b
  start_date:
    - \b(?:started|began|kicked off) (?:on )?(?P<v>yesterday|last <weekday>|<day>)\b
  purchase_date:
    - \b(?:bought|purchased) (?P<v><phrase>)
  met_date:
    - <open>(?P<v><in>{0,100}?\b(?:met|introduced)\b<phrase>)
  task:
    - '\b(?:needs? to|have to|has to|got to|gotta|must|remind me to|remember to|(?:(?:don[''’]?t|not|never) )?forget to|sure to|should|to-? ?do:?|task:|reminder(?: to|:)|action item:) (?P<v><short>)(?:<stop>| (?:(?:by|before|due|on|until) <day>|tomorrow|asap)\b)'
    - <open>(?:please )?(?P<v><chore> <short>)(?:<stop>| (?:(?:by|before|due|on|until) <day>|tomorrow|asap)\b)
    - ^(?P<v><phrase>) (?:is|are) (?:over)?due\b
  assignee:
    - '\bassign(?:ed)?(?: it)? to (?P<v><Person>)'
    - (?!(?:i|we|it|still|also|really)\b)(?P<v><Person>) (?:needs|has) to\b
  priority:
    - \b(?P<v>urgent|asap)
    - \b(?P<v>low|medium|high)[ -]priority
    - \bpriority:? (?:is )?(?P<v>low|medium|high)\b
  mood:
    - \b(?:feel(?:ing)?|felt|mood:?|today (?:was|has been)) (?:(?:an?|really|pretty|so|very|just) ){0,2}(?P<v>great|good|okay|ok|bad|terrible|awful)\b
    - \b(?P<v>great|good|okay|bad|terrible|awful) day\b
  goal:
    - '\b(?:goal|aim|target|resolution|objective|dream|ambition)(?: (?:for )?(?:this year|\d{4}))?(?: is to| is|:) (?P<v><short>)(?:<stop>| (?:by|before|within)\b)'
    - \b(?:want|aim|aiming|hope|hoping|plan|determined|intend|like) to (?P<v><short>)(?:<stop>| (?:by|before|within)\b)
    - \bworking towards? (?P<v><short>)(?:<stop>| (?:by|before|within)\b)
  habit:
    - '\b(?:habit(?: of|:)|day \d{1,4} of|routine(?: is to| of|:)) (?P<v><short>)(?:<stop>| (?:every|each|daily)\b)'
    - \b(?P<v>(?!day\b|\d)<word>) streak\b
    - ^(?:i(?:['’]ve|['’]m| have| am)? )?(?:been |started |(?:trying|want) to )?(?P<v><short>) (?:every|each|daily|twice a|(?:for )?<n> (?:days|times))\b
  item:
    - \b(?:put|stored|stashed|keep|moved|left|packed|have) <the>(?:<n> )?(?:(?:boxes|packs|rolls|cans|jars|bottles|bags) of )?(?P<v><short>) (?:left )?(?:(?:are |is )?(?:stored|kept|away) )?(?:in|on|under|behind|inside|into|to)\b
    - ^(?:there (?:is|are) )?<the>(?:<n> )?(?P<v><short>) (?:is|are|stored|kept|lives?)\b
  quantity:
    - (?:^|\b(?:put|stored|stashed|keep|moved|left|packed|have|are|got|bought) )<the>(?P<v><n>) (?!<storage>\b)[a-z]
  storage:
    - \b(?:(?:in|on|inside|into|to) (?:the |my |our |an? )?|(?=under |behind ))(?P<v>(?:[\w'’-]+ ){0,3}?(?:<storage>(?:e?s)?|tin|jar|bag|case|suitcase|folder|fridge|car|boot|bed|sink|stairs|desk|room|kitchen|office)\b(?:<short>)??)<stop>
  condition:
    - \b(?P<v>needs (?:repair|fixing)|broken|brand new|worn)\b
    - \b(?P<v>new|good) condition
  recipe_name:
    - '\brecipe(?: for|:) <the>(?P<v><short>)(?:<stop>| (?:with|from|is|uses|needs|takes)\b)'
    - (?:^|\b(?:the|a|my|this) )(?P<v>(?:<word> |\w+['’]s ){0,3}<word>) recipe\b
    - \b(?:made|make|cooked|baked|cooking|baking) <the>(?P<v>(?:<word> ){0,3}<dish>(?:e?s)?)\b
    - ^(?P<v>(?!ingredients)(?:[\w'’-]+ ){0,4}[\w'’-]+):\s
  idea:
    - '\b(?:idea|concept|thought)(?: for|:| -|,) (?P<v><phrase>)'
    - \b(?:what if|how about|why not|cool (?:to|if)|we could|someone should|fun to|thought of) (?P<v><phrase>)
    - ^(?P<v>an? (?:\w+ ){1,3}(?:that|where|for) <phrase>)
  topic:
    - \b(?:learn(?:ed|t|ing)|lecture|course|tutorial|class|lesson|up|notes) (?:about|on) (?P<v><short>)(?:<stop>| (?:and|in|from)\b)
    - \b(?:stud(?:ied|ying)|learn(?:ed|t|ing)|understand) (?!that\b|today\b|for\b)(?P<v><short>)<stop>
    - '\b(?:til:?|learn(?:ed|t)(?: today)?|found out|discovered) (?:that )?(?P<v><phrase>)'
  phase:
    - \b(?P<v>phase <n>)\b
    - \bin (?:the )?(?P<v><word>) (?:phase|stage)\b
  undertaking:
    - \b(?:the|my|our|a) (?:new )?(?P<v>(?!side\b)(?:<word> ){0,2}<word>) project\b
    - ^<the>(?P<v>(?:<word> ){1,3}(?:migration|redesign|renovation|remodel|rollout|rewrite|overhaul|launch))\b
    - \b(?:working on|building|developing|project:) <the>(?P<v><short>)(?:<stop>| (?:for|with|and|as|is)\b)
  activity:
    - \b(?P<v>(?:<exercise>|<sport>|<muscle> day|strength training|spin class)s?)\b
    - \b(?P<v>run|ran|swim|swam|hiked?|walk(?:ed)?|bike ride|cycled|biked|rowed|jogged|lift(?:ed|ing) weights)\b
    - \b(?P<v>gym|workout)\b
  # Yes or no. The words before `v` may still deny it, doubt it or give it to someone else.
  unvisited:
    - '\b(?P<v>(?:want|hope|plan|planning|like|love|going) to (?:visit|go|see|travel)\b(?! back| again)|planning (?:a|our|my)|bucket list|(?:never|haven[''’]t)(?: yet)? been(?= to\b| there| before| yet|<stop>)(?!<in>{0,40} until))'
  visited:
    - \b(?P<v>visited|went (?:to|on)|(?:got|came|just) back from|^back from|travell?ed|flew|spent(?= (?:[\w-]+ ){1,4}(?:in|at|on|exploring)\b)|stayed|explored|toured)\b
  would_not_return:
    - \b(?P<v>never again|(?:not|never) (?:going|coming) back)\b
  would_return:
    - '(?:<would>|\b(?:definitely|(?:wait|hesitate) to|see (?:myself|ourselves)))(?: i| we)?<surely> (?:(?:love|like) to )?(?P<v>(?:be )?(?:(?:go|going|come|coming|rush|rushing|hurry|hurrying) back|return(?:ing)?|(?:go|eat t?here|visit) again)|be back)\b(?! <det>\b| (?:it|them|home|to (?:work|sleep|bed))\b)'
  would_not_recommend:
    - \b(?P<v>recommend (?:against|skipping|avoiding))\b
  would_recommend:
    - '\b(?P<v>(?:can(?:no|[''’])?t|could(?: no|n[''’]?)t)<surely> recommend (?:\w+ ){1,3}enough)\b'
    - '(?:<would>|\b(?:i|we|do|can|(?:can|don)[''’]?t|cannot|not|hesitate to|definitely|(?<!came )(?<!comes )highly))(?: i| we)?<surely> (?P<v>recommend(?:(?<!i recommend)(?<!we recommend)ed)?)\b(?! (?:against|skipping|avoiding)| (?:\w+ ){1,3}enough)'

# Several values each. Those in `lists` are then split at commas and "and".
repeated:
  dish:
    - \b(?P<v>(?:(?:<ingredient>|<dish>) ){0,2}<dish>(?:e?s)?)\b
  praised_dishes:
    - \b(?:<praise>|loved the|try the) (?P<v>(?:<word> ){0,2}<dish>(?:e?s)?)\b(?! (?:place|joint|spot|bar|house|shop|<eatery>))
    - \b(?P<v>(?:<word> )?<dish>(?:e?s)?) (?:was|were|is|are) (?:really |so )?<praise>\b
  decisions:
    - \b(?:(?:decided|agreed) (?:to|that|on)|decisions?:) (?P<v><clause>)
  blockers:
    - \b(?:blocked (?:on|by)|waiting (?:on|for)|stuck on) (?P<v><phrase>)
  highlights:
    - '\b(?:highlight|best part)(?: of \w+ \w+)? (?:was|is) (?P<v><phrase>)'
  lessons:
    - '\b(?:til:?(?: that)?|learn(?:ed|t)(?: today)? that|found out that|discovered that|turns out(?: that)?) (?P<v><clause>)'
  instructions:
    - <open>(?:\d\d?[.)] )?(?P<v>(?:then )?(?:add|bake|blend|boil|bring|chop|combine|cook|cover|drain|fold|fry|grill|heat|knead|marinate|melt|mix|pour|preheat|roast|saut[eé]|season|serve|simmer|slice|stir|toss|whisk) <clause>)
  ingredients:
    - (?P<v>(?<![\w/])(?:\d/\d|<n>) ?(?:<measure>(?:e?s)? (?:of )?(?:<word> )?<word>|(?:<word> )?(?:<ingredient>|egg|banana|potato)(?:e?s)?)\b)
  commitments:
    - '(?:<open>|, |\band )(?P<v>(?:<Person>|i)(?: (?:will|to(?= <chore>\b)|needs to|is going to)|[''’]ll) (?!be\b)(?:(?!,? and <Cap>(?: <Cap>)? (?:will|to)\b|, <Cap>)<in>){2,200})'
  # Tastes, standing facts about the writer, and questions: they name a subject and record nothing about it.
  asides:
    - (?P<v><taste>|<standing>|<question>)
  # Sentences that answer, cheer on or instruct a listener, and so record nothing.
  small_talk:
    - <open>(?P<v>(?:<cheer>,? ){0,2}(?:<reaction>|<request>)<in>{0,300}|<in>{0,100}?\b(?:(?:proud of|here for|happy for|(?:call|text|see|talk to|ring) ) ?you\b|back in (?:an? |\d+ )(?:bit|hour|min))<in>{0,100})
  # Signs that a note is a turn of a chat.
  banter:
    - (?P<v><open><cheer>|\b(?:your|(?:do|did|have|are|for|with|to|about) you)\b)
lists:
  attendees:
    - '\b(?:attendees|present|participants): ?(?P<v><clause>)'
    - '\b(?:<session>|met|synced|sat down|spoke|talked|<meal>)(?: \w+)? with (?P<v><People>)'
    - \bmet (?P<v><People>)
    - \b<session> with (?:the |my |our )?(?P<v>(?:<word> ){0,2}(?:team|committee|board|manager|client))\b
  interests:
    - \b(?:loves|likes|enjoys|is into|['’]s into|interested in|passionate about) (?P<v><clause>)
  expertise:
    - \b(?:speciali[sz](?:es|ing) in|expert (?:in|on)|knows a lot about) (?P<v><clause>)
  gratitude:
    - \b(?:grateful|thankful) (?:\w+ )?for (?P<v><clause>)
