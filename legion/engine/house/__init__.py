"""House rules. `rules.py` and `corner.py` are what a bout carries; `base.py` is the seam.

Stored bouts replay for good, so no number, word list or order of dice in here ever changes. A
rule that must change is added beside the old one, under a new key.
"""
