from legion.ops.heartbeats import Part, beat


def everything_running():
    """Tests run their tasks eagerly, so no worker beats for them."""
    beat(Part)
