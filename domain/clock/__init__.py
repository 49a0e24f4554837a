"""Simulated time, story time and life-seconds."""
