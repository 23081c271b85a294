"""The referee playing itself, to find faults that no test thought of."""
