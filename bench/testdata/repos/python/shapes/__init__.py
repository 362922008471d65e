from .square import Square as Box
