from .trends import *
