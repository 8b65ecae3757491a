import pandas as pd


def load():
    """Reads the growth of each seedling, in millimetres.

    This function spans more bytes than the whole of the file that imports it,
    and starts before that file's test, so that a place in it, taken for a
    place there, lies out of bounds.
    """
    seedlings = pd.read_csv("seedlings.csv")
    return seedlings["final_height"] - seedlings["first_height"]
