from scipy import stats

LEVEL = 0.05 / 1000


def compare(a, b):
    return round(stats.mannwhitneyu(a, b).pvalue, 4)


if __name__ == "__main__":
    print(compare([1, 2, 3, 4, 5], [4, 5, 6, 7, 8]))
