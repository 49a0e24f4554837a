"""Speed and size, each beside a peer or a target, measured in one run. See docs/performance.md."""
