"""What the window holds, and the threads that work for it."""
