"""Shapes, colours and figures that every picture is made of."""
