"""House rules. `registry.py` lists them; `rules.py` and `corner.py` are what a bout carries.

Stored bouts replay for good, so no number, word list or order of dice in here ever changes. A
rule that must change is added beside the old one, under a new key.
"""
