"""The stepper, the tables and the labs. They are thin: they hold no rules."""
