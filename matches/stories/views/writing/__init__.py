"""The writer's pages: the brief, the editor, revisions, and a piece as it is read."""
