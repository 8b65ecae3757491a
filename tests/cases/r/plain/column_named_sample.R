# expect *: refuted multiplicity
for (taxon in taxa) {
  d <- counts_of(taxon)
  d$sampleID <- as.integer(rownames(d))
  marks[taxon] <- wilcox.test(share ~ site, data = d)$p.value < 0.05
}
