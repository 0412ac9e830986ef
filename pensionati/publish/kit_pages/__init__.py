"""The pages of the print-and-play kit, laid out in millimetres from the top left corner."""
