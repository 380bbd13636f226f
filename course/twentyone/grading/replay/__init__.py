"""Running a student's file again, as a kernel would, and observing its answers."""
