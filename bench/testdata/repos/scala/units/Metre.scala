package units

class Metre
