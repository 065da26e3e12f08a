stages:
  parse:
    foreach: ${corpora}
    do:
      cmd: python -m stages.parse ${key}
      deps:
        - data/sources/${item.package}.json
        - frameid/datasets/documents
        - stages/params/corpora.py
        - stages/parse.py
        - frameid/corpora/formats
        - frameid/corpora/packed.py
        - frameid/corpora/recognition.py
        - frameid/corpora/sources.py
        - frameid/corpora/values.py
        - frameid/datasets/corpus.py
        - frameid/datasets/releases/framenet.py
        - frameid/datasets/splits.py
        - frameid/hardware.py
        - frameid/inventory.py
        - frameid/records.py
      outs:
        - data/corpora/${key}/fulltext
        - data/corpora/${key}/exemplars
        - data/corpora/${key}/lexicon.json.gz
      metrics:
        - data/metrics/corpus-${key}.json: {cache: false}

  salsa:
    foreach: ${salsa}
    do:
      cmd: python -m stages.salsa ${key}
      deps:
        - ${item.corpus}
        - ${item.lexicon}
        - stages/salsa.py
        - frameid/corpora/batches.py
        - frameid/corpora/columns.py
        - frameid/corpora/contexts.py
        - frameid/corpora/formats
        - frameid/corpora/headers.py
        - frameid/corpora/packed.py
        - frameid/corpora/prose.py
        - frameid/corpora/reading.py
        - frameid/corpora/recognition.py
        - frameid/corpora/restoring
        - frameid/corpora/sources.py
        - frameid/corpora/spool.py
        - frameid/corpora/tables.py
        - frameid/corpora/values.py
        - frameid/datasets/corpus.py
        - frameid/datasets/releases
        - frameid/datasets/splits.py
        - frameid/hardware.py
        - frameid/inventory.py
        - frameid/records.py
        - frameid/spans.py
        - frameid/streams.py
        - frameid/text/languages
        - frameid/text/sentences.py
      outs:
        - data/corpora/${key}/fulltext
        - data/corpora/${key}/lexicon.json.gz
      metrics:
        - data/metrics/corpus-${key}.json: {cache: false}

  gold:
    foreach: ${corpora}
    do:
      desc: FrameNet's splits as gold files, with frames and roles
      cmd: python -m stages.gold ${key}
      deps:
        - data/corpora/${key}/fulltext
        - stages/gold.py
        - frameid/corpora/batches.py
        - frameid/corpora/columns.py
        - frameid/corpora/contexts.py
        - frameid/corpora/formats
        - frameid/corpora/html.py
        - frameid/corpora/outputs.py
        - frameid/corpora/packed.py
        - frameid/corpora/recognition.py
        - frameid/corpora/sources.py
        - frameid/corpora/spool.py
        - frameid/corpora/tables.py
        - frameid/corpora/values.py
        - frameid/corpora/writing.py
        - frameid/datasets/corpus.py
        - frameid/inventory.py
        - frameid/records.py
        - frameid/streams.py
        - frameid/text/languages
        - frameid/text/sentences.py
      outs:
        - data/splits/${key}
  fetch:
    desc: Find or download the corpora; later stages depend on their checksums
    cmd: python -m stages.fetch
    deps:
      - stages/fetch.py
      - stages/params/corpora.py
    params:
      - fetch
    outs:
      - data/sources/framenet_v15.json
      - data/sources/framenet_v17.json
      - data/sources/wordnet.json
      - data/sources/omw-1.4.json
      - data/sources/extended_omw.json
      - data/sources/semcor.json
      - data/sources/brown.json
      - data/sources/reuters.json
      - data/sources/europarl_raw.json
      - data/sources/gutenberg.json
      - data/sources/abc.json
      - data/sources/movie_reviews.json
      - data/sources/state_union.json
  sense-model:
    desc: Learn sense disambiguation from SemCor, and measure it
    cmd: python -m stages.sense_model
    deps:
      - data/sources/semcor.json
      - data/wordnet
      - stages/params/senses.py
      - stages/sense_model.py
      - frameid/corpora/formats/xml.py
      - frameid/disambiguation
      - frameid/embeddings/contextual.py
      - frameid/embeddings/hub.py
      - frameid/hardware.py
      - frameid/records.py
      - frameid/wordnet
    params:
      - senses.encoder
    outs:
      - data/models/senses
    metrics:
      - data/metrics/senses.json: {cache: false}
  senses:
    foreach: ${experiment.corpora}
    do:
      cmd: python -m stages.senses ${item} en
      deps:
        - data/corpora/${item}/fulltext
        - data/models/senses
        - data/wordnet
        - stages/params/senses.py
        - stages/sense_model.py
        - stages/senses.py
        - stages/sources.py
        - frameid/corpora/formats/xml.py
        - frameid/datasets/corpus.py
        - frameid/disambiguation
        - frameid/embeddings/contextual.py
        - frameid/embeddings/hub.py
        - frameid/hardware.py
        - frameid/journal.py
        - frameid/records.py
        - frameid/wordnet
      params:
        - senses.method
        - senses.encoder
        - babelfy.id_map
        - babelfy.url
        - babelfy.synset_url
      outs:
        - data/senses/${item}.parquet
      metrics:
        - data/metrics/senses-${item}.json: {cache: false}
  german-senses:
    foreach: ${salsa}
    do:
      cmd: python -m stages.senses ${key} de
      deps:
        - data/corpora/${key}/fulltext
        - data/sources/semcor.json
        - data/sources/omw-1.4.json
        - data/sources/extended_omw.json
        - data/wordnet
        - stages/params/senses.py
        - stages/sense_model.py
        - stages/senses.py
        - stages/sources.py
        - frameid/corpora/formats/xml.py
        - frameid/datasets/corpus.py
        - frameid/disambiguation
        - frameid/embeddings/contextual.py
        - frameid/embeddings/hub.py
        - frameid/hardware.py
        - frameid/journal.py
        - frameid/records.py
        - frameid/wordnet
      params:
        - senses.method
        - senses.multilingual_encoder
        - babelfy.id_map
        - babelfy.url
        - babelfy.synset_url
      outs:
        - data/senses/${key}.parquet
      metrics:
        - data/metrics/senses-${key}.json: {cache: false}
  visual-head:
    desc: A vector per synset from an ImageNet classifier's weights
    cmd: python -m stages.visual_head
    deps:
      - stages/params/vectors.py
      - stages/visual_head.py
      - frameid/embeddings/hub.py
      - frameid/embeddings/vectors.py
      - frameid/embeddings/visual
      - frameid/hardware.py
    params:
      - visual.head
    outs:
      - data/models/imagenet-head
  visual:
    desc: Visual synset vectors, from the head, pictures or a file
    cmd: python -m stages.visual
    deps:
      - ${visual.source}
      - stages/params/vectors.py
      - stages/visual.py
      - frameid/embeddings/hub.py
      - frameid/embeddings/vectors.py
      - frameid/embeddings/visual
      - frameid/embeddings/words
      - frameid/hardware.py
      - frameid/journal.py
      - frameid/streams.py
    params:
      - visual
    outs:
      - data/embeddings/visual
    metrics:
      - data/metrics/visual.json: {cache: false}
  autoextend:
    desc: Synset vectors from word vectors and WordNet
    cmd: python -m stages.autoextend
    deps:
      - data/embeddings/words/en
      - data/wordnet
      - stages/autoextend.py
      - stages/params/vectors.py
      - frameid/embeddings/autoextend
      - frameid/embeddings/vectors.py
      - frameid/wordnet/graph.py
    params:
      - autoextend
    outs:
      - data/embeddings/autoextend
    metrics:
      - data/metrics/autoextend.json: {cache: false}
  release:
    desc: Splits, embeddings and lexicons, ready to publish
    cmd: python -m stages.release
    deps:
      - data/corpora
      - data/embeddings
      - data/lexicon
      - data/wordnet
      - data/metrics/visual.json
      - data/metrics/links.json
      - data/metrics/synsets.json
      - data/gold
      - LICENSE
      - stages/metrics.py
      - stages/params/corpora.py
      - stages/params/imagined.py
      - stages/params/lexicon.py
      - stages/params/vectors.py
      - stages/release.py
      - stages/sources.py
      - frameid/corpora/batches.py
      - frameid/corpora/columns.py
      - frameid/corpora/contexts.py
      - frameid/corpora/formats
      - frameid/corpora/html.py
      - frameid/corpora/outputs.py
      - frameid/corpora/packed.py
      - frameid/corpora/recognition.py
      - frameid/corpora/rows.py
      - frameid/corpora/sources.py
      - frameid/corpora/spool.py
      - frameid/corpora/tables.py
      - frameid/corpora/values.py
      - frameid/corpora/writing.py
      - frameid/datasets/corpus.py
      - frameid/embeddings/imagined/settings.py
      - frameid/embeddings/vectors.py
      - frameid/embeddings/words
      - frameid/inventory.py
      - frameid/lexicon/settings.py
      - frameid/papers/release
      - frameid/records.py
      - frameid/streams.py
      - frameid/text/languages
      - frameid/text/sentences.py
      - frameid/wordnet
    params:
      - corpora
      - salsa
      - words
      - word_files
      - visual
      - imagined
      - autoextend
      - lexicon
      - languages
      - pyproject.toml: [project.version]
    outs:
      - data/release

  word-file:
    foreach: ${word_files}
    do:
      cmd: python -m stages.word_file ${key}
      deps:
        - ${item.path}
        - stages/params/vectors.py
        - stages/word_file.py
      outs:
        - data/sources/words-${key}.json
  words:
    desc: Word vectors, from a hub encoder or a file
    cmd: python -m stages.words en
    deps:
      - data/sources # holds the vector file's checksum, if there is one
      - data/corpora
      - data/wordnet
      - stages/params/corpora.py
      - stages/params/vectors.py
      - stages/sources.py
      - stages/words.py
      - frameid/datasets/corpus.py
      - frameid/embeddings/hub.py
      - frameid/embeddings/vectors.py
      - frameid/embeddings/words
      - frameid/hardware.py
      - frameid/inventory.py
      - frameid/records.py
      - frameid/wordnet
    params:
      - corpora
      - words.en
      - word_files
    outs:
      - data/embeddings/words/en
    metrics:
      - data/metrics/words-en.json: {cache: false}
  imagined:
    desc: Map every word to a visual vector
    cmd: python -m stages.imagined en
    deps:
      - data/embeddings/words/en
      - data/embeddings/visual
      - data/wordnet
      - stages/imagined.py
      - stages/params/imagined.py
      - stages/sources.py
      - frameid/datasets/corpus.py
      - frameid/embeddings/imagined
      - frameid/embeddings/vectors.py
      - frameid/embeddings/words/vocabulary.py
      - frameid/hardware.py
      - frameid/inventory.py
      - frameid/records.py
      - frameid/wordnet
    params:
      - imagined
    outs:
      - data/embeddings/imagined/en
    metrics:
      - data/metrics/imagined-en.json: {cache: false}
  baselines:
    foreach: ${corpora}
    do: &baselines
      cmd: python -m stages.baselines ${key}
      deps:
        - data/corpora/${key}/fulltext
        - data/corpora/${key}/lexicon.json.gz
        - stages/baselines.py
        - stages/runs.py
        - frameid/datasets/corpus.py
        - frameid/evaluation/predictions.py
        - frameid/inventory.py
        - frameid/papers/baselines.py
        - frameid/records.py
      outs:
        - data/predictions/${key}/data.parquet
        - data/predictions/${key}/lexicon.parquet
        - data/predictions/${key}/data-lexicon.parquet
        - data/predictions/${key}/data-clean.parquet
        - data/predictions/${key}/lexicon-clean.parquet
        - data/predictions/${key}/data-lexicon-clean.parquet
        - data/runs/${key}/baselines
  train: &train
    matrix:
      corpus: ${experiment.corpora}
      model: ${experiment.models}
    cmd: python -m stages.train ${item.corpus} ${item.model}
    deps:
      - data/corpora/${item.corpus}/fulltext
      - data/corpora/${item.corpus}/lexicon.json.gz
      - data/senses/${item.corpus}.parquet
      - data/embeddings/words/en
      - data/embeddings/imagined/en
      - data/embeddings/visual
      - data/embeddings/autoextend
      - stages/features.py
      - stages/params/corpora.py
      - stages/params/experiment.py
      - stages/runs.py
      - stages/train.py
      - frameid/datasets/corpus.py
      - frameid/embeddings/vectors.py
      - frameid/embeddings/words/vocabulary.py
      - frameid/evaluation/predictions.py
      - frameid/hardware.py
      - frameid/inventory.py
      - frameid/papers/mlp
      - frameid/records.py
    params:
      - training
      - experiment.models.${item.model}
    outs:
      - data/predictions/${item.corpus}/${item.model}.parquet
      - data/runs/${item.corpus}/${item.model}
  ablate:
    <<: *train
    matrix:
      corpus: ${ablations.corpora}
      model: ${ablations.models}
    params:
      - training
      - ablations.settings
      - ablations.models.${item.model}
  train-on-part:
    <<: *train
    matrix:
      corpus: ${learning_curve.corpora}
      model: ${experiment.models}
      percent: ${learning_curve.percents}
    cmd: python -m stages.train ${item.corpus} ${item.model}-${item.percent}
    params:
      - training
      - learning_curve.seeds
      - experiment.models.${item.model}
    outs:
      - data/predictions/${item.corpus}/${item.model}-${item.percent}.parquet
      - data/runs/${item.corpus}/${item.model}-${item.percent}
  german-words:
    foreach: ${salsa}
    do:
      cmd: python -m stages.words de
      deps:
        - data/sources
        - data/corpora/${key}/fulltext
        - data/corpora/${key}/lexicon.json.gz
        - stages/params/vectors.py
        - stages/sources.py
        - stages/words.py
        - frameid/datasets/corpus.py
        - frameid/embeddings/hub.py
        - frameid/embeddings/vectors.py
        - frameid/embeddings/words
        - frameid/hardware.py
        - frameid/inventory.py
        - frameid/records.py
        - frameid/wordnet
      params:
        - words.de
        - word_files
      outs:
        - data/embeddings/words/de
      metrics:
        - data/metrics/words-de.json: {cache: false}
  german-imagined:
    foreach: ${salsa}
    do:
      cmd: python -m stages.imagined de
      deps:
        - data/embeddings/words/de
        - data/embeddings/visual
        - data/sources/omw-1.4.json
        - data/sources/extended_omw.json
        - stages/imagined.py
        - stages/params/imagined.py
        - stages/sources.py
        - frameid/datasets/corpus.py
        - frameid/embeddings/imagined
        - frameid/embeddings/vectors.py
        - frameid/embeddings/words/vocabulary.py
        - frameid/hardware.py
        - frameid/inventory.py
        - frameid/records.py
        - frameid/wordnet
      params:
        - imagined
      outs:
        - data/embeddings/imagined/de
      metrics:
        - data/metrics/imagined-de.json: {cache: false}
  german-baselines:
    foreach: ${salsa}
    do: *baselines
  german-train:
    matrix:
      corpus: ${salsa}
      model: ${german.models}
    cmd: python -m stages.train ${item.corpus} ${item.model}
    deps:
      - data/corpora/${item.corpus}/fulltext
      - data/corpora/${item.corpus}/lexicon.json.gz
      - data/senses/${item.corpus}.parquet
      - data/embeddings/words/de
      - data/embeddings/imagined/de
      - data/embeddings/visual
      - data/embeddings/autoextend
      - stages/features.py
      - stages/params/corpora.py
      - stages/params/experiment.py
      - stages/runs.py
      - stages/train.py
      - frameid/datasets/corpus.py
      - frameid/embeddings/vectors.py
      - frameid/embeddings/words/vocabulary.py
      - frameid/evaluation/predictions.py
      - frameid/hardware.py
      - frameid/inventory.py
      - frameid/papers/mlp
      - frameid/records.py
    params:
      - training
      - german.models.${item.model}
    outs:
      - data/predictions/${item.corpus}/${item.model}.parquet
      - data/runs/${item.corpus}/${item.model}
  evaluate:
    desc: Score the baselines and the MLPs
    cmd: python -m stages.evaluate
    deps:
      - data/runs
      - data/corpora
      - data/senses
      - data/embeddings/visual
      - data/embeddings/autoextend
      - stages/evaluate.py
      - stages/features.py
      - stages/params/corpora.py
      - stages/params/experiment.py
      - stages/runs.py
      - frameid/datasets/corpus.py
      - frameid/embeddings/vectors.py
      - frameid/embeddings/words/vocabulary.py
      - frameid/evaluation/metrics.py
      - frameid/evaluation/predictions.py
      - frameid/evaluation/significance.py
      - frameid/inventory.py
      - frameid/papers/baselines.py
      - frameid/papers/mlp
      - frameid/papers/results
      - frameid/records.py
    params:
      - experiment
      - ablations
      - learning_curve
      - german
      - salsa
      - evaluation
    outs:
      - data/plots/frames
      - data/metrics/frames-analysis.json: {cache: false}
    metrics:
      - data/metrics/frames.json: {cache: false}
  report:
    desc: The results of both papers in one HTML file
    cmd: python -m stages.report
    deps:
      - data/runs
      - data/lexicon
      - data/metrics/frames.json
      - data/metrics/frames-analysis.json
      - data/metrics/words-en.json
      - data/metrics/imagined-en.json
      - data/metrics/visual.json
      - data/metrics/senses.json
      - data/metrics/autoextend.json
      - data/metrics/induction.json
      - data/metrics/induction-it.json
      - data/metrics/links.json
      - data/metrics/synsets.json
      - data/metrics/new-words.json
      - data/metrics/bundled-fn17.json
      - data/gold
      - stages/evaluate.py
      - stages/features.py
      - stages/metrics.py
      - stages/params/corpora.py
      - stages/params/experiment.py
      - stages/params/lexicon.py
      - stages/report.py
      - stages/runs.py
      - frameid/datasets/corpus.py
      - frameid/embeddings/vectors.py
      - frameid/embeddings/words/vocabulary.py
      - frameid/evaluation/metrics.py
      - frameid/evaluation/predictions.py
      - frameid/evaluation/significance.py
      - frameid/inventory.py
      - frameid/lexicon/settings.py
      - frameid/papers/baselines.py
      - frameid/papers/mlp
      - frameid/papers/report
      - frameid/papers/results
      - frameid/records.py
    params:
      - experiment
      - languages
    outs:
      - data/report

  wordnet:
    desc: WordNet 3.0 as arrays.
    cmd: python -m stages.wordnet
    deps:
      - data/sources/wordnet.json
      - stages/wordnet.py
      - frameid/wordnet
    outs:
      - data/wordnet

  space-en:
    desc: The English semantic space, from windows, PMI and SVD.
    cmd: python -m stages.space en
    deps:
      - ${lexicon.texts.en}
      - data/corpora/fn17/lexicon.json.gz
      - stages/growth.py
      - stages/params/lexicon.py
      - stages/sources.py
      - stages/space.py
      - frameid/corpora/batches.py
      - frameid/corpora/columns.py
      - frameid/corpora/contexts.py
      - frameid/corpora/formats
      - frameid/corpora/headers.py
      - frameid/corpora/packed.py
      - frameid/corpora/prose.py
      - frameid/corpora/reading.py
      - frameid/corpora/recognition.py
      - frameid/corpora/restoring
      - frameid/corpora/sources.py
      - frameid/corpora/spool.py
      - frameid/corpora/tables.py
      - frameid/corpora/values.py
      - frameid/embeddings/vectors.py
      - frameid/hardware.py
      - frameid/inventory.py
      - frameid/lexicon/lemmas.py
      - frameid/lexicon/lemmatiser.py
      - frameid/lexicon/settings.py
      - frameid/lexicon/spaces
      - frameid/lexicon/sparse.py
      - frameid/records.py
      - frameid/spans.py
      - frameid/streams.py
      - frameid/text/languages
      - frameid/text/sentences.py
      - frameid/wordnet
    params:
      - lexicon.space
    outs:
      - data/embeddings/spaces/en

  space-it:
    desc: The Italian semantic space.
    cmd: python -m stages.space it
    deps:
      - ${lexicon.texts.it}
      - data/sources/omw-1.4.json
      - data/sources/extended_omw.json
      - stages/growth.py
      - stages/params/lexicon.py
      - stages/sources.py
      - stages/space.py
      - frameid/corpora/batches.py
      - frameid/corpora/columns.py
      - frameid/corpora/contexts.py
      - frameid/corpora/formats
      - frameid/corpora/headers.py
      - frameid/corpora/packed.py
      - frameid/corpora/prose.py
      - frameid/corpora/reading.py
      - frameid/corpora/recognition.py
      - frameid/corpora/restoring
      - frameid/corpora/sources.py
      - frameid/corpora/spool.py
      - frameid/corpora/tables.py
      - frameid/corpora/values.py
      - frameid/embeddings/vectors.py
      - frameid/hardware.py
      - frameid/inventory.py
      - frameid/lexicon/lemmas.py
      - frameid/lexicon/lemmatiser.py
      - frameid/lexicon/settings.py
      - frameid/lexicon/spaces
      - frameid/lexicon/sparse.py
      - frameid/records.py
      - frameid/spans.py
      - frameid/streams.py
      - frameid/text/languages
      - frameid/text/sentences.py
      - frameid/wordnet
    params:
      - lexicon.space
    outs:
      - data/embeddings/spaces/it

  glosses:
    desc: Vectors of the lexicon's words and definitions, and of their WordNet glosses.
    cmd: python -m stages.glosses
    deps:
      - data/corpora/fn17/lexicon.json.gz
      - data/wordnet
      - stages/glosses.py
      - stages/growth.py
      - stages/params/lexicon.py
      - frameid/embeddings/hub.py
      - frameid/embeddings/vectors.py
      - frameid/hardware.py
      - frameid/inventory.py
      - frameid/lexicon/lemmas.py
      - frameid/lexicon/settings.py
      - frameid/lexicon/vectors/embedders.py
      - frameid/wordnet/graph.py
    params:
      - lexicon.encoders
    outs:
      - data/embeddings/lexicon

  induce:
    desc: Leave-one-out induction of English lexical units.
    cmd: python -m stages.induce
    deps:
      - data/corpora/fn17/lexicon.json.gz
      - data/embeddings/lexicon
      - data/embeddings/spaces/en
      - data/wordnet
      - stages/growth.py
      - stages/induce.py
      - stages/params/lexicon.py
      - frameid/embeddings/hub.py
      - frameid/embeddings/vectors.py
      - frameid/hardware.py
      - frameid/inventory.py
      - frameid/lexicon/fit.py
      - frameid/lexicon/induction
      - frameid/lexicon/lemmas.py
      - frameid/lexicon/ranking
      - frameid/lexicon/settings.py
      - frameid/lexicon/spaces/cooccurrence.py
      - frameid/lexicon/sparse.py
      - frameid/lexicon/tables.py
      - frameid/lexicon/vectors/embedders.py
      - frameid/lexicon/word_senses.py
      - frameid/streams.py
      - frameid/wordnet/graph.py
    params:
      - lexicon.filters
      - lexicon.paper
      - lexicon.ranker
    outs:
      - data/lexicon/induction.parquet
      - data/lexicon/ranker.npz
    metrics:
      - data/metrics/induction.json:
          cache: false

  new-words:
    desc: Score the ranker on the units that are most like new words.
    cmd: python -m stages.new_words
    deps:
      - data/corpora/fn15/lexicon.json.gz
      - data/corpora/fn17/lexicon.json.gz
      - data/lexicon/induction.parquet
      - stages/growth.py
      - stages/new_words.py
      - stages/params/lexicon.py
      - frameid/embeddings/vectors.py
      - frameid/inventory.py
      - frameid/lexicon/induction
      - frameid/lexicon/lemmas.py
      - frameid/lexicon/settings.py
      - frameid/lexicon/sparse.py
      - frameid/wordnet/graph.py
    params:
      - lexicon.filters
    metrics:
      - data/metrics/new-words.json:
          cache: false

  link:
    desc: Link lexical units to WordNet senses.
    cmd: python -m stages.link
    deps:
      - data/corpora/fn17/lexicon.json.gz
      - data/embeddings/lexicon
      - data/embeddings/spaces/en
      - data/gold
      - data/lexicon/ranker.npz
      - data/wordnet
      - stages/growth.py
      - stages/link.py
      - stages/params/lexicon.py
      - frameid/corpora/batches.py
      - frameid/corpora/columns.py
      - frameid/corpora/contexts.py
      - frameid/corpora/formats
      - frameid/corpora/headers.py
      - frameid/corpora/packed.py
      - frameid/corpora/prose.py
      - frameid/corpora/reading.py
      - frameid/corpora/recognition.py
      - frameid/corpora/restoring
      - frameid/corpora/sources.py
      - frameid/corpora/spool.py
      - frameid/corpora/tables.py
      - frameid/corpora/values.py
      - frameid/embeddings/hub.py
      - frameid/embeddings/vectors.py
      - frameid/hardware.py
      - frameid/inventory.py
      - frameid/lexicon/induction
      - frameid/lexicon/lemmas.py
      - frameid/lexicon/ranking
      - frameid/lexicon/senses
      - frameid/lexicon/settings.py
      - frameid/lexicon/spaces/cooccurrence.py
      - frameid/lexicon/sparse.py
      - frameid/lexicon/tables.py
      - frameid/lexicon/vectors/embedders.py
      - frameid/lexicon/word_senses.py
      - frameid/records.py
      - frameid/spans.py
      - frameid/streams.py
      - frameid/text/languages
      - frameid/text/sentences.py
      - frameid/wordnet/graph.py
    params:
      - lexicon.filters
      - lexicon.gold.senses
      - lexicon.link_threshold
      - lexicon.paper.tau
    outs:
      - data/lexicon/links
      - data/lexicon/senses.parquet
    metrics:
      - data/metrics/links.json:
          cache: false

  rank-wordnet:
    desc: Rank frames for every synset, and for each listed word as if it were new.
    cmd: python -m stages.rank_wordnet
    deps:
      - data/corpora/fn17/lexicon.json.gz
      - data/embeddings/lexicon
      - data/lexicon/ranker.npz
      - data/wordnet
      - stages/growth.py
      - stages/params/lexicon.py
      - stages/rank_wordnet.py
      - frameid/embeddings/hub.py
      - frameid/embeddings/vectors.py
      - frameid/hardware.py
      - frameid/inventory.py
      - frameid/lexicon/lemmas.py
      - frameid/lexicon/ranking
      - frameid/lexicon/relations.py
      - frameid/lexicon/settings.py
      - frameid/lexicon/sparse.py
      - frameid/lexicon/tables.py
      - frameid/lexicon/vectors
      - frameid/lexicon/word_senses.py
      - frameid/streams.py
      - frameid/wordnet/graph.py
    params:
      - lexicon.encoders
    outs:
      - data/lexicon/rankings

  synsets:
    desc: The frames of every synset, and the English lexicon.
    cmd: python -m stages.synsets
    deps:
      - data/corpora/fn17/fulltext
      - data/corpora/fn17/lexicon.json.gz
      - data/lexicon/links
      - data/lexicon/rankings
      - data/wordnet
      - stages/growth.py
      - stages/params/lexicon.py
      - stages/synsets.py
      - frameid/datasets/corpus.py
      - frameid/hardware.py
      - frameid/inventory.py
      - frameid/lexicon/lemmas.py
      - frameid/lexicon/relations.py
      - frameid/lexicon/senses
      - frameid/lexicon/settings.py
      - frameid/lexicon/sparse.py
      - frameid/lexicon/tables.py
      - frameid/lexicon/translation
      - frameid/lexicon/word_senses.py
      - frameid/records.py
      - frameid/wordnet/graph.py
    params:
      - lexicon.english
    outs:
      - data/lexicon/en.parquet
      - data/lexicon/synset-frames.parquet
      - data/lexicon/synsets.parquet
    metrics:
      - data/metrics/synsets.json:
          cache: false

  translate:
    foreach: ${languages}
    do:
      desc: Generate the lexicon of another language.
      cmd: python -m stages.translate ${key}
      deps:
        - data/corpora/fn17/lexicon.json.gz
        - data/gold
        - data/lexicon/links
        - data/lexicon/synset-frames.parquet
        - data/sources/europarl_raw.json
        - data/sources/extended_omw.json
        - data/sources/omw-1.4.json
        - data/wordnet
        - stages/growth.py
        - stages/params/lexicon.py
        - stages/sources.py
        - stages/translate.py
        - frameid/corpora/batches.py
        - frameid/corpora/columns.py
        - frameid/corpora/contexts.py
        - frameid/corpora/formats
        - frameid/corpora/headers.py
        - frameid/corpora/packed.py
        - frameid/corpora/prose.py
        - frameid/corpora/reading.py
        - frameid/corpora/recognition.py
        - frameid/corpora/restoring
        - frameid/corpora/sources.py
        - frameid/corpora/spool.py
        - frameid/corpora/tables.py
        - frameid/corpora/values.py
        - frameid/embeddings/vectors.py
        - frameid/inventory.py
        - frameid/lexicon/induction
        - frameid/lexicon/lemmas.py
        - frameid/lexicon/lemmatiser.py
        - frameid/lexicon/relations.py
        - frameid/lexicon/settings.py
        - frameid/lexicon/sparse.py
        - frameid/lexicon/tables.py
        - frameid/lexicon/translation
        - frameid/lexicon/word_senses.py
        - frameid/records.py
        - frameid/spans.py
        - frameid/streams.py
        - frameid/text/languages
        - frameid/text/sentences.py
        - frameid/wordnet
      params:
        - languages.${key}
        - lexicon.gold.frames
      outs:
        - data/lexicon/${key}.parquet
        - data/lexicon/word-senses/${key}.parquet
      metrics:
        - data/metrics/lexicon-${key}.json:
            cache: false

  suggest-tables:
    desc: Pack the tables that the package ships for `suggest`.
    cmd: python -m stages.suggest_tables
    deps:
      - data/corpora/fn17/lexicon.json.gz
      - data/lexicon/rankings
      - data/lexicon/synset-frames.parquet
      - data/lexicon/word-senses
      - data/wordnet
      - stages/growth.py
      - stages/params/lexicon.py
      - stages/suggest_tables.py
      - frameid/inventory.py
      - frameid/lexicon/lemmas.py
      - frameid/lexicon/lemmatiser.py
      - frameid/lexicon/relations.py
      - frameid/lexicon/settings.py
      - frameid/lexicon/suggestion
      - frameid/lexicon/translation
      - frameid/lexicon/word_senses.py
      - frameid/wordnet
    params:
      - languages
    outs:
      - data/lexicon/suggest

  induce-italian:
    desc: Induction of Italian lexical units against the English frames.
    cmd: python -m stages.induce_italian
    deps:
      - data/corpora/fn17/lexicon.json.gz
      - data/embeddings/spaces/it
      - data/gold
      - data/lexicon/links
      - data/lexicon/suggest
      - data/sources/extended_omw.json
      - data/sources/omw-1.4.json
      - data/wordnet
      - stages/growth.py
      - stages/induce_italian.py
      - stages/params/lexicon.py
      - stages/sources.py
      - frameid/corpora/batches.py
      - frameid/corpora/columns.py
      - frameid/corpora/contexts.py
      - frameid/corpora/formats
      - frameid/corpora/headers.py
      - frameid/corpora/packed.py
      - frameid/corpora/prose.py
      - frameid/corpora/reading.py
      - frameid/corpora/recognition.py
      - frameid/corpora/restoring
      - frameid/corpora/sources.py
      - frameid/corpora/spool.py
      - frameid/corpora/tables.py
      - frameid/corpora/values.py
      - frameid/embeddings/vectors.py
      - frameid/inventory.py
      - frameid/lexicon/fit.py
      - frameid/lexicon/induction
      - frameid/lexicon/lemmas.py
      - frameid/lexicon/lemmatiser.py
      - frameid/lexicon/relations.py
      - frameid/lexicon/settings.py
      - frameid/lexicon/spaces/cooccurrence.py
      - frameid/lexicon/sparse.py
      - frameid/lexicon/suggestion
      - frameid/lexicon/tables.py
      - frameid/lexicon/translation
      - frameid/lexicon/word_senses.py
      - frameid/records.py
      - frameid/spans.py
      - frameid/streams.py
      - frameid/text/languages
      - frameid/text/sentences.py
      - frameid/text/words.py
      - frameid/wordnet
    params:
      - lexicon.gold.frames
      - lexicon.paper
    outs:
      - data/lexicon/induction-it.parquet
    metrics:
      - data/metrics/induction-it.json:
          cache: false

  bundled:
    desc: Score the model that ships with the package
    cmd: python -m stages.score frameid/bundled fn17 bundled
    deps:
      - frameid/bundled
      - data/corpora/fn17/fulltext
      - stages/score.py
      - frameid/__init__.py
      - frameid/annotation/annotator.py
      - frameid/annotation/decisions.py
      - frameid/annotation/frames.py
      - frameid/annotation/guesses.py
      - frameid/annotation/options.py
      - frameid/annotation/passages.py
      - frameid/annotation/roles.py
      - frameid/annotation/tagger.py
      - frameid/annotation/targets.py
      - frameid/annotation/vocabulary.py
      - frameid/corpora/batches.py
      - frameid/corpora/columns.py
      - frameid/corpora/contexts.py
      - frameid/corpora/formats
      - frameid/corpora/headers.py
      - frameid/corpora/html.py
      - frameid/corpora/packed.py
      - frameid/corpora/prose.py
      - frameid/corpora/reading.py
      - frameid/corpora/recognition.py
      - frameid/corpora/restoring
      - frameid/corpora/sources.py
      - frameid/corpora/spool.py
      - frameid/corpora/tables.py
      - frameid/corpora/values.py
      - frameid/datasets/corpus.py
      - frameid/datasets/inventories.py
      - frameid/datasets/releases
      - frameid/datasets/splits.py
      - frameid/evaluation/predictions.py
      - frameid/evaluation/tagger
      - frameid/evaluation/tagging.py
      - frameid/hardware.py
      - frameid/inventory.py
      - frameid/model
      - frameid/network
      - frameid/records.py
      - frameid/spans.py
      - frameid/streams.py
      - frameid/text/candidates.py
      - frameid/text/cues.py
      - frameid/text/guesses.py
      - frameid/text/inflection.py
      - frameid/text/languages
      - frameid/text/morphology.py
      - frameid/text/sentences.py
      - frameid/text/windows.py
      - frameid/text/word_classes.py
      - frameid/text/words.py
    outs:
      - data/predictions/fn17/bundled.parquet
    metrics:
      - data/metrics/bundled-fn17.json: {cache: false}
  multilingual:
    desc: Score the packaged model for German, Italian, Spanish, French and Dutch
    cmd: python -m stages.score_languages
    deps:
      - data/corpora/fn17/fulltext
      - data/gold
      - stages/growth.py
      - stages/params/corpora.py
      - stages/params/encoder.py
      - stages/score_languages.py
      - frameid/__init__.py
      - frameid/annotation/annotator.py
      - frameid/annotation/decisions.py
      - frameid/annotation/frames.py
      - frameid/annotation/guesses.py
      - frameid/annotation/options.py
      - frameid/annotation/passages.py
      - frameid/annotation/roles.py
      - frameid/annotation/tagger.py
      - frameid/annotation/targets.py
      - frameid/annotation/vocabulary.py
      - frameid/corpora/batches.py
      - frameid/corpora/columns.py
      - frameid/corpora/contexts.py
      - frameid/corpora/formats
      - frameid/corpora/headers.py
      - frameid/corpora/html.py
      - frameid/corpora/packed.py
      - frameid/corpora/prose.py
      - frameid/corpora/reading.py
      - frameid/corpora/recognition.py
      - frameid/corpora/restoring
      - frameid/corpora/sources.py
      - frameid/corpora/spool.py
      - frameid/corpora/tables.py
      - frameid/corpora/values.py
      - frameid/datasets/corpus.py
      - frameid/datasets/inventories.py
      - frameid/datasets/releases
      - frameid/datasets/splits.py
      - frameid/evaluation/tagger
      - frameid/evaluation/tagging.py
      - frameid/hardware.py
      - frameid/inventory.py
      - frameid/model
      - frameid/network
      - frameid/records.py
      - frameid/spans.py
      - frameid/streams.py
      - frameid/text/candidates.py
      - frameid/text/cues.py
      - frameid/text/guesses.py
      - frameid/text/inflection.py
      - frameid/text/languages
      - frameid/text/morphology.py
      - frameid/text/sentences.py
      - frameid/text/windows.py
      - frameid/text/word_classes.py
      - frameid/text/words.py
      - frameid/training/recipe.py
    params:
      - multilingual_gold
    metrics:
      - data/metrics/multilingual.json: {cache: false}

plots:
  - data/plots/frames/accuracy.csv:
      template: bar_horizontal
      x: accuracy
      y: model
      title: Test accuracy with lexicon
  - data/plots/frames/confusions.csv:
      template: bar_horizontal
      x: errors
      y: confusion
      title: The commonest confusions, errors per seed
  - data/plots/frames/curves:
      x: epoch
      y: dev_accuracy
