# expect <module>: refuted multiplicity
for gene in genes:
    if stats.ttest_ind(sick[gene], well[gene]).pvalue < 0.05:
        print(gene)
