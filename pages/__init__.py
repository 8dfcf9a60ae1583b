"""The Streamlit host: the addresses, the line to the player, turns on a shared server, and the runtime's tuning."""
