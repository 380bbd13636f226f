"""One record of a run, for the verdict, both pictures, the stepper and the practice questions."""
