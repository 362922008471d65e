package app

import units.Metre

class Ruler(unit: Metre)
