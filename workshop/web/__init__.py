"""The console, the projector and the phone, and the server behind them."""
