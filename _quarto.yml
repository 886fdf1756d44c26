project:
  type: website
  output-dir: _docs

bibliography: references.bib
filters: [site.lua]

format:
  html:
    # These two need no network, unlike MathJax and the other themes' fonts.
    html-math-method: mathml
    theme: default
    css: styles.css
    toc: true
    code-overflow: wrap
    grid: { sidebar-width: 270px, body-width: 1000px, margin-width: 200px }

website:
  title: mda_nb
  description: Candidates worth testing, and a benchmark that cannot leak
  page-navigation: true
  navbar:
    search: true
    left:
      - { text: Tutorials, href: tutorials/disease.ipynb }
      - { text: Atlas, href: atlas.ipynb }
      - { text: Benchmark, href: studies/benchmark.ipynb }
      - { text: Reference, href: api.ipynb }
  sidebar:
    style: docked
    collapse-level: 1
    contents:
      - { text: Home, href: index.ipynb }
      - atlas.ipynb
      - section: Tutorials
        contents:
          - tutorials/disease.ipynb
          - tutorials/new_lncrna.ipynb
          - tutorials/own_data.ipynb
          - tutorials/own_model.ipynb
      - section: Studies
        contents:
          - studies/benchmark.ipynb
          - studies/snfimcmda.ipynb
          - studies/slnpm_paper.ipynb
          - studies/pitfalls.ipynb
          - studies/speed.ipynb
      - sources.ipynb
      - papers.ipynb
      - section: SNFIMCMDA, step by step
        contents:
          - similarity/gip.ipynb
          - similarity/semantic.ipynb
          - similarity/functional.ipynb
          - similarity/snf.ipynb
          - models/imc.ipynb
          - models/snfimc.ipynb
      - section: SLNPM, step by step
        contents:
          - similarity/kmer.ipynb
          - similarity/lns.ipynb
          - models/propagation.ipynb
          - models/slnpm.ipynb
          - similarity/alignment.ipynb
      - section: Beyond the papers
        contents:
          - models/baselines.ipynb
          - similarity/seeds.ipynb
          - similarity/site_table.ipynb
          - section: Evidence
            contents:
              - auto: "models/evidence/*.ipynb"
          - models/features.ipynb
          - models/lessons.ipynb
          - models/learners.ipynb
          - models/ensemble.ipynb
          - models/specific.ipynb
      - section: Evaluation
        contents:
          - evaluation/splits.ipynb
          - evaluation/metrics.ipynb
          - evaluation/evaluate.ipynb
          - evaluation/statistics.ipynb
          - evaluation/tuning.ipynb
          - evaluation/leaks.ipynb
          - evaluation/exchange.ipynb
          - evaluation/earlier.ipynb
          - models/comparators.ipynb
          - models/reconstructions.ipynb
          - evaluation/parallel.ipynb
          - evaluation/resuming.ipynb
      - section: Data
        contents:
          - data/dataset.ipynb
          - data/side.ipynb
          - data/annotations.ipynb
          - data/matrices.ipynb
          - data/biology.ipynb
          - data/info_files.ipynb
          - data/citations.ipynb
          - data/dates.ipynb
          - data/packing.ipynb
          - data/queries.ipynb
          - data/merging.ipynb
          - data/export.ipynb
      - section: Names
        contents:
          - names/resolver.ipynb
          - names/spelling.ipynb
          - names/mesh.ipynb
          - names/tissues.ipynb
          - names/mirnas.ipynb
          - names/mirbase.ipynb
      - section: Files
        contents:
          - files/tables.ipynb
          - files/layout.ipynb
          - files/lists.ipynb
          - files/fasta.ipynb
          - files/writing.ipynb
      - section: Sources
        contents:
          - auto: "sources/*.ipynb"
      - section: Reports
        contents:
          - report/index.ipynb
          - report/ranking.ipynb
          - report/reasons.ipynb
          - report/known.ipynb
          - report/candidates.ipynb
          - report/wording.ipynb
          - report/fits.ipynb
          - report/novelty.ipynb
          - report/expressed.ipynb
          - report/holding_back.ipynb
          - report/backtest.ipynb
          - report/chance.ipynb
          - report/reliability.ipynb
          - report/output.ipynb
          - report/html.ipynb
          - report/plots.ipynb
          - report/pictures.ipynb
          - report/style.ipynb
      - section: Reference
        contents:
          - api.ipynb
          - cli/commands.ipynb
          - cli/options.ipynb
          - models/base.ipynb
          - models/status.ipynb
          - models/registry.ipynb
          - models/identity.ipynb
          - models/parameters.ipynb
          - similarity/measures.ipynb
          - similarity/views.ipynb
          - similarity/arrays.ipynb
          - similarity/threads.ipynb
          - core/storage.ipynb
          - core/digests.ipynb
          - core/cache.ipynb
          - core/memory.ipynb
          - core/messages.ipynb
      - contributing.ipynb
