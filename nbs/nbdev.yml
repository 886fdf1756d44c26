project:
  output-dir: _docs

website:
  title: "mda_nb"
  site-url: "/"
  description: "Rank miRNA-disease associations and lncRNA-miRNA interactions, with a benchmark that cannot leak"
  repo-branch: main
  repo-url: ""

format-links:
  - html
  - format: commonmark
    text: Markdown
