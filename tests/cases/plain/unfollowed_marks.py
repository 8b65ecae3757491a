import matplotlib.pyplot as plt
from scipy import stats
from figures import p_to_stars
from scipy import stats as stats


# expect stars_from_elsewhere: refuted multiplicity
def stars_from_elsewhere(blocks):
    for block in blocks:
        print(p_to_stars(stats.ttest_ind(block.cued, block.uncued, equal_var=False).pvalue))


# expect a_map_of_pixels: refuted multiplicity
def a_map_of_pixels(first, second):
    plt.imshow(stats.ttest_ind(first, second, axis=0).pvalue < 0.05)


# expect an_axis_copied_from_the_manual: clean
def an_axis_copied_from_the_manual(first, second):
    if stats.ttest_ind(first, second, axis=0).pvalue < 0.05:
        print("significant")
