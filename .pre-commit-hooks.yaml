- id: statproof
  name: statproof
  description: Check that the conclusions of hypothesis tests follow
  entry: statproof check --force-exclude
  language: python
  files: (?i)\.(py|ipynb|r|rmd|qmd|ml|mlw)$
  require_serial: true
