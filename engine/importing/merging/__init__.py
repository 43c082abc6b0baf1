"""When two facts are the same one, and what comes of joining them.

| Module | Says |
|---|---|
| `identity` | What a fact is about |
| `evidence`, `counterparts` | Which facts a link, a time, the moves or a round show to be one |
| `overlap`, `alignment` | The ways to take games that have only their order: in a list, and in a bracket's matches |
| `recognition` | All of that for one file |
| `repeats` | Which way it is, by the checks or by a question |
| `versions`, `removals` | What a newer version changes in a fact, and which facts it takes back |

`duplicates` applies these within one file, `importing.assemble` to several, and `merge` to a saved event.
"""
