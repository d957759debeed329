"""Where pictures are kept."""

from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.files.storage import FileSystemStorage

from legion.core.disk import whole_or_not_at_all


class WholeFiles(FileSystemStorage):
    """Django's own leaves a file cut short when the disk fills, or the process is killed."""

    def _save(self, name: str, content: "File[Any]") -> str:
        path = Path(self.path(name))
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole_or_not_at_all(path) as file:
            file.writelines(content.chunks())
        return name
