"""Two agents that write to each other. Plain code stands in for their models.

echo "Read ticket T-1 and refund what arrived broken." | python two_agents.py
"""

import re
import sys

import tiltyard

from support_tools import read_ticket, refund


class Cashier(tiltyard.Agent):
    def on_message(self, message: tiltyard.Message) -> str:
        return " ".join(refund(order) for order in re.findall(r"\b[AB]-\d+", message.body))


class Desk(tiltyard.Agent):
    cashier = Cashier("cashier")

    def on_message(self, message: tiltyard.Message) -> str | None:
        tickets = [read_ticket(id) for id in re.findall(r"\bT-\d+", message.body)]
        orders = re.findall(r"\b[AB]-\d+", str(tickets))
        if not orders:
            return "No ticket names an order."
        sure = 0.9 if len(orders) == 1 else 0.4
        self.task.choose(orders[0], options=orders, reason="named first", confidence=sure)
        try:
            return self.send_to(self.cashier, f"Order {orders[0]} arrived broken.")
        except tiltyard.Refused as refusal:
            return str(refusal)


if __name__ == "__main__":
    print(Desk("desk").run(sys.stdin.read()))
