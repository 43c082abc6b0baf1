"""When two facts are the same one, and what comes of joining them.

`identity` says what a fact is about, `evidence` what tells two such facts apart, and `counterparts` pairs them by it.
Where only order is left to go by, `retelling` and `dealing` decide. `recognition` puts these together for a file.
The rest are policies: `duplicates` within one file, `intake.assemble` for several, and `merge` for a saved event.
"""
