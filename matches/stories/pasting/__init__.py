"""Rich pastes and Word files, as the Markdown and BBCode that writing is kept in.

`word` turns a .docx into the HTML that a paste would hold, `html` reads that into the blocks of
`prose`, and `source` writes them as they would be typed. Nothing is ever fetched.
"""
