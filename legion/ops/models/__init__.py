from legion.ops.models.demo import DemoMark

__all__ = ["DemoMark"]
