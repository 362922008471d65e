"""A shopping cart. Prices are in € and the façade rounds them."""


def add_item(cart, sku, quantity):
    """Put some of one article in the cart, merging it with a line that is there."""
    if quantity <= 0:
        raise ValueError("the quantity must be positive")
    for line in cart["lines"]:
        if line["sku"] == sku:
            line["quantity"] += quantity
            return line
    line = {"sku": sku, "quantity": quantity}
    cart["lines"].append(line)
    return line


class Invoice:
    """What the customer owes for one cart."""

    RATES = {"standard": 0.2, "reduced": 0.05}

    def __init__(self, prices, rate):
        self.prices = prices
        self.rate = self.RATES[rate]

    def total(self, cart):
        net = sum(self.prices[x["sku"]] * x["quantity"] for x in cart["lines"])
        return round(net * (1 + self.rate), 2)
