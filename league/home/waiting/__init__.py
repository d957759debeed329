"""What is waiting for a handler or a booker. Each module here has one area's `for_viewer`."""

from legion.core.features import ToDo

Task = ToDo
