"""When two facts are the same one, and what comes of joining them.

`identity` says what a fact is about, `evidence` what tells two such facts apart, and `counterparts` pairs them by it.
Where only order is left to go by, `retelling` and `dealing` decide. The rest are policies over that: `duplicates` for
one file, and `joining` for several, on which `merge` rests for a saved event or a followed source.
"""
