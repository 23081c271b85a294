"""Flat geometry in inches: x runs east, y north, and bearings are degrees clockwise from north."""
