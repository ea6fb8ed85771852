"""From observations to statements about the chances that lie behind them."""
