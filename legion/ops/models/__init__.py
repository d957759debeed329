from legion.ops.models.demo import DemoMark
from legion.ops.models.failures import Failure
from legion.ops.models.heartbeats import Heartbeat

__all__ = ["DemoMark", "Failure", "Heartbeat"]
