"""The timeline: record, seek, branch and verify."""
