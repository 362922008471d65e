def postage(grams):
    """Return the price of sending a parcel."""
    if grams < 500:
        return 3
    return 3 + grams // 500
