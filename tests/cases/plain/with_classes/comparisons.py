from dataclasses import dataclass

from scipy.stats import pearsonr


@dataclass
class Comparison:
    name: str
    p: float

    @classmethod
    def of(cls, t, c):
        return cls(c, pearsonr(t[c], t.y).pvalue)
