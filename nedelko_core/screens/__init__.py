"""Pages as pure functions: a link is read into a frozen state, and states are rendered into screens."""
