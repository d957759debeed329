"""Rich pastes and Word files, as the Markdown and BBCode that writing is kept in.

`parsing` makes a tree of a paste, and `word` the same of a .docx. `html` reads that into the blocks
of `prose`, and `source` writes them as they would be typed. Nothing is ever fetched.
"""
