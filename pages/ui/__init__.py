"""What the pages share: state and links, controls, caches, and the live plot."""
