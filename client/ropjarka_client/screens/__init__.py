"""The full screen. Pages turn keys into actions and state into a picture; `drawing` paints it."""
