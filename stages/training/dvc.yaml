# The long trainings, kept out of the default run. `make model NAME=…` runs those of one model.
vars:
  - ../../params.yaml

stages:
  align:
    desc: What the multilingual model learns from
    wdir: ../..
    cmd: python -m stages.training.align
    deps:
      - data/lexicon
      - data/sources
      - data/wordnet
      - stages/training/parallel_sentences.tsv
      - stages/params/lexicon.py
      - stages/sources.py
      - stages/training/align.py
      - frameid/inventory.py
      - frameid/lexicon/lemmas.py
      - frameid/lexicon/lemmatiser.py
      - frameid/lexicon/settings.py
      - frameid/lexicon/translation
      - frameid/lexicon/word_senses.py
      - frameid/records.py
      - frameid/training/transfer/pairs.py
      - frameid/wordnet
    params:
      - languages
    outs:
      - data/transfer/parallel
  teach:
    desc: The English model's states, frames and roles for that text
    wdir: ../..
    cmd: python -m stages.training.teach multilingual
    deps:
      - data/corpora/fn17
      - data/lexicon/en.parquet
      - data/transfer/parallel
      - stages/training/common_words.tsv
      - stages/training/glossary.tsv
      - stages/params/corpora.py
      - stages/params/encoder.py
      - stages/training/glossary.py
      - stages/training/inputs.py
      - stages/training/lexicons.py
      - stages/training/releases.py
      - stages/training/teach.py
      - stages/training/transfer.py
      - frameid/__init__.py
      - frameid/annotation/annotator.py
      - frameid/annotation/building/teaching.py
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
      - frameid/embeddings/hub.py
      - frameid/hardware.py
      - frameid/inventory.py
      - frameid/model
      - frameid/network
      - frameid/records.py
      - frameid/spans.py
      - frameid/streams.py
      - frameid/text/candidates.py
      - frameid/text/cues.py
      - frameid/text/forms.py
      - frameid/text/guesses.py
      - frameid/text/inflection.py
      - frameid/text/languages
      - frameid/text/morphology.py
      - frameid/text/sentences.py
      - frameid/text/windows.py
      - frameid/text/word_classes.py
      - frameid/text/words.py
      - frameid/training/augmentation.py
      - frameid/training/checkpoint.py
      - frameid/training/data.py
      - frameid/training/frames
      - frameid/training/loop.py
      - frameid/training/recipe.py
      - frameid/training/roles
      - frameid/training/states.py
      - frameid/training/transfer
      - frameid/training/weights.py
    params:
      - contextual.multilingual.corpus
      - contextual.multilingual.languages
      - contextual.multilingual.teacher
      - contextual.multilingual.transfer
    outs:
      - data/transfer/taught
  train-frames:
    foreach: ${contextual}
    do:
      desc: The encoder, for targets and frames
      wdir: ../..
      cmd: python -m stages.training.frames ${key}
      deps:
        - data/corpora/${item.corpus}
        - ${item.labels}
        - stages/params/corpora.py
        - stages/params/encoder.py
        - stages/training/frames.py
        - stages/training/glossary.py
        - stages/training/inputs.py
        - stages/training/lexicons.py
        - stages/training/releases.py
        - stages/training/transfer.py
        - frameid/datasets/corpus.py
        - frameid/datasets/splits.py
        - frameid/embeddings/hub.py
        - frameid/embeddings/vectors.py
        - frameid/hardware.py
        - frameid/inventory.py
        - frameid/network
        - frameid/records.py
        - frameid/spans.py
        - frameid/streams.py
        - frameid/text/candidates.py
        - frameid/text/cues.py
        - frameid/text/forms.py
        - frameid/text/guesses.py
        - frameid/text/inflection.py
        - frameid/text/languages
        - frameid/text/morphology.py
        - frameid/text/sentences.py
        - frameid/text/windows.py
        - frameid/text/word_classes.py
        - frameid/text/words.py
        - frameid/training/augmentation.py
        - frameid/training/checkpoint.py
        - frameid/training/data.py
        - frameid/training/frames
        - frameid/training/loop.py
        - frameid/training/recipe.py
        - frameid/training/roles
        - frameid/training/states.py
        - frameid/training/transfer
        - frameid/training/weights.py
        - frameid/wordnet/graph.py
      params:
        - contextual.${key}.recipe
        - contextual.${key}.release
        - contextual.${key}.teacher
        - contextual.${key}.languages
        - contextual.${key}.transfer
        - contextual.${key}.visual
      outs:
        - data/weights/${key}/frames
  train-roles:
    foreach: ${contextual}
    do:
      desc: The role labeller, on the encoder's states
      wdir: ../..
      cmd: python -m stages.training.roles ${key}
      deps:
        - data/corpora/${item.corpus}
        - data/weights/${key}/frames
        - ${item.labels}
        - stages/params/corpora.py
        - stages/params/encoder.py
        - stages/training/glossary.py
        - stages/training/inputs.py
        - stages/training/lexicons.py
        - stages/training/releases.py
        - stages/training/roles.py
        - stages/training/transfer.py
        - frameid/datasets/corpus.py
        - frameid/datasets/splits.py
        - frameid/embeddings/hub.py
        - frameid/hardware.py
        - frameid/inventory.py
        - frameid/network
        - frameid/records.py
        - frameid/spans.py
        - frameid/streams.py
        - frameid/text/candidates.py
        - frameid/text/cues.py
        - frameid/text/forms.py
        - frameid/text/guesses.py
        - frameid/text/inflection.py
        - frameid/text/languages
        - frameid/text/morphology.py
        - frameid/text/sentences.py
        - frameid/text/windows.py
        - frameid/text/word_classes.py
        - frameid/text/words.py
        - frameid/training/augmentation.py
        - frameid/training/checkpoint.py
        - frameid/training/data.py
        - frameid/training/frames
        - frameid/training/loop.py
        - frameid/training/recipe.py
        - frameid/training/roles
        - frameid/training/states.py
        - frameid/training/transfer
        - frameid/training/weights.py
      params:
        - contextual.${key}.roles
        - contextual.${key}.soup
        - contextual.${key}.release
        - contextual.${key}.teacher
        - contextual.${key}.transfer
      outs:
        - data/weights/${key}/roles
  train-words:
    foreach: ${contextual}
    do:
      desc: The network for word classes and guesses, on the encoder's states
      wdir: ../..
      cmd: python -m stages.training.words ${key}
      deps:
        - data/corpora/${item.corpus}
        - data/lexicon/en.parquet
        - data/lexicon/synsets.parquet
        - data/sources/semcor.json
        - data/weights/${key}/frames
        - data/wordnet
        - stages/params/corpora.py
        - stages/params/encoder.py
        - stages/training/inputs.py
        - stages/training/lexicons.py
        - stages/training/releases.py
        - stages/training/words.py
        - frameid/corpora/formats/xml.py
        - frameid/datasets/corpus.py
        - frameid/datasets/splits.py
        - frameid/hardware.py
        - frameid/inventory.py
        - frameid/network
        - frameid/records.py
        - frameid/streams.py
        - frameid/text/candidates.py
        - frameid/text/cues.py
        - frameid/text/forms.py
        - frameid/text/guesses.py
        - frameid/text/inflection.py
        - frameid/text/languages
        - frameid/text/morphology.py
        - frameid/text/sentences.py
        - frameid/text/windows.py
        - frameid/text/word_classes.py
        - frameid/text/words.py
        - frameid/training/augmentation.py
        - frameid/training/checkpoint.py
        - frameid/training/data.py
        - frameid/training/loop.py
        - frameid/training/recipe.py
        - frameid/training/states.py
        - frameid/training/transfer
        - frameid/training/weights.py
        - frameid/training/words
        - frameid/wordnet/graph.py
      params:
        - contextual.${key}.words
        - contextual.${key}.release
      outs:
        - data/weights/${key}/words
  export:
    foreach: ${contextual}
    do:
      desc: The model's folder, calibrated on dev data
      wdir: ../..
      cmd: python -m stages.training.export ${key}
      deps:
        - data/corpora/${item.corpus}
        - data/lexicon
        - data/weights/${key}
        - data/wordnet
        - stages/training/common_words.tsv
        - stages/training/glossary.tsv
        - stages/training/judged_guesses.tsv
        - stages/params/corpora.py
        - stages/params/encoder.py
        - stages/training/export.py
        - stages/training/glossary.py
        - stages/training/inputs.py
        - stages/training/lexicons.py
        - stages/training/transfer.py
        - frameid/annotation/annotator.py
        - frameid/annotation/building
        - frameid/annotation/decisions.py
        - frameid/annotation/frames.py
        - frameid/annotation/guesses.py
        - frameid/annotation/options.py
        - frameid/annotation/passages.py
        - frameid/annotation/roles.py
        - frameid/annotation/tagger.py
        - frameid/annotation/targets.py
        - frameid/annotation/vocabulary.py
        - frameid/corpora/html.py
        - frameid/corpora/values.py
        - frameid/datasets/corpus.py
        - frameid/datasets/splits.py
        - frameid/embeddings/hub.py
        - frameid/hardware.py
        - frameid/inventory.py
        - frameid/model
        - frameid/network
        - frameid/records.py
        - frameid/spans.py
        - frameid/streams.py
        - frameid/text/candidates.py
        - frameid/text/cues.py
        - frameid/text/forms.py
        - frameid/text/guesses.py
        - frameid/text/inflection.py
        - frameid/text/languages
        - frameid/text/morphology.py
        - frameid/text/sentences.py
        - frameid/text/windows.py
        - frameid/text/word_classes.py
        - frameid/text/words.py
        - frameid/training/augmentation.py
        - frameid/training/checkpoint.py
        - frameid/training/data.py
        - frameid/training/frames
        - frameid/training/loop.py
        - frameid/training/recipe.py
        - frameid/training/roles
        - frameid/training/states.py
        - frameid/training/transfer
        - frameid/training/weights.py
        - frameid/wordnet/graph.py
      params:
        - contextual.${key}.languages
        - contextual.${key}.transfer
      outs:
        - data/models/${key}
  score:
    foreach: ${contextual}
    do:
      wdir: ../..
      cmd: python -m stages.score data/models/${key} ${item.corpus} ${item.scored_as} ${contextual_device}
      deps:
        - data/models/${key}
        - data/corpora/${item.corpus}/fulltext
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
        - data/predictions/${item.corpus}/${item.scored_as}.parquet: {cache: false}
      metrics:
        - data/metrics/${item.scored_as}-${item.corpus}.json: {cache: false}
  compress:
    desc: A smaller model's three networks, pruned from one finished model and taught by three
    wdir: ../..
    cmd: python -m stages.training.compress
    deps:
      - data/corpora/fn17
      - data/weights/bundled
      - data/weights/encoder
      - data/weights/ensemble/frames
      - data/sources
      - data/wordnet
      - stages/params/corpora.py
      - stages/params/encoder.py
      - stages/training/compress.py
      - stages/training/inputs.py
      - frameid/corpora/formats/xml.py
      - frameid/datasets/corpus.py
      - frameid/datasets/splits.py
      - frameid/hardware.py
      - frameid/inventory.py
      - frameid/lexicon/spaces/texts.py
      - frameid/network
      - frameid/records.py
      - frameid/streams.py
      - frameid/text/candidates.py
      - frameid/text/cues.py
      - frameid/text/forms.py
      - frameid/text/guesses.py
      - frameid/text/inflection.py
      - frameid/text/languages
      - frameid/text/morphology.py
      - frameid/text/sentences.py
      - frameid/text/windows.py
      - frameid/text/word_classes.py
      - frameid/text/words.py
      - frameid/training/augmentation.py
      - frameid/training/checkpoint.py
      - frameid/training/compression
      - frameid/training/data.py
      - frameid/training/frames
      - frameid/training/loop.py
      - frameid/training/recipe.py
      - frameid/training/roles/loss.py
      - frameid/training/states.py
      - frameid/training/weights.py
      - frameid/training/words
      - frameid/wordnet/graph.py
    params:
      - compression
    outs:
      - data/weights/compressed
  export-compressed:
    wdir: ../..
    cmd: python -m stages.training.export compressed
    deps:
      - data/corpora/fn17
      - data/lexicon
      - data/weights/compressed
      - data/wordnet
      - stages/training/common_words.tsv
      - stages/training/glossary.tsv
      - stages/training/judged_guesses.tsv
      - stages/params/corpora.py
      - stages/params/encoder.py
      - stages/training/export.py
      - stages/training/glossary.py
      - stages/training/inputs.py
      - stages/training/lexicons.py
      - stages/training/transfer.py
      - frameid/annotation/annotator.py
      - frameid/annotation/building
      - frameid/annotation/decisions.py
      - frameid/annotation/frames.py
      - frameid/annotation/guesses.py
      - frameid/annotation/options.py
      - frameid/annotation/passages.py
      - frameid/annotation/roles.py
      - frameid/annotation/tagger.py
      - frameid/annotation/targets.py
      - frameid/annotation/vocabulary.py
      - frameid/corpora/html.py
      - frameid/corpora/values.py
      - frameid/datasets/corpus.py
      - frameid/datasets/splits.py
      - frameid/embeddings/hub.py
      - frameid/hardware.py
      - frameid/inventory.py
      - frameid/model
      - frameid/network
      - frameid/records.py
      - frameid/spans.py
      - frameid/streams.py
      - frameid/text/candidates.py
      - frameid/text/cues.py
      - frameid/text/forms.py
      - frameid/text/guesses.py
      - frameid/text/inflection.py
      - frameid/text/languages
      - frameid/text/morphology.py
      - frameid/text/sentences.py
      - frameid/text/windows.py
      - frameid/text/word_classes.py
      - frameid/text/words.py
      - frameid/training/augmentation.py
      - frameid/training/checkpoint.py
      - frameid/training/data.py
      - frameid/training/frames
      - frameid/training/loop.py
      - frameid/training/recipe.py
      - frameid/training/roles
      - frameid/training/states.py
      - frameid/training/transfer
      - frameid/training/weights.py
      - frameid/wordnet/graph.py
    outs:
      - data/models/compressed
  score-compressed:
    wdir: ../..
    cmd: python -m stages.score data/models/compressed fn17 compressed
    deps:
      - data/models/compressed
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
      - data/predictions/fn17/compressed.parquet: {cache: false}
    metrics:
      - data/metrics/compressed-fn17.json: {cache: false}
  label-roles:
    desc: The roles that encoder gives in 30,000 exemplars, for other models to learn
    frozen: true # git keeps them, so that no other model waits for encoder
    wdir: ../..
    cmd: python -m stages.training.label_roles encoder
    deps:
      - data/corpora/fn17
      - data/models/encoder
      - stages/params/corpora.py
      - stages/params/encoder.py
      - stages/training/inputs.py
      - stages/training/label_roles.py
      - stages/training/releases.py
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
      - frameid/hardware.py
      - frameid/inventory.py
      - frameid/model
      - frameid/network
      - frameid/records.py
      - frameid/spans.py
      - frameid/streams.py
      - frameid/text/candidates.py
      - frameid/text/cues.py
      - frameid/text/forms.py
      - frameid/text/guesses.py
      - frameid/text/inflection.py
      - frameid/text/languages
      - frameid/text/morphology.py
      - frameid/text/sentences.py
      - frameid/text/windows.py
      - frameid/text/word_classes.py
      - frameid/text/words.py
      - frameid/training/augmentation.py
      - frameid/training/data.py
      - frameid/training/recipe.py
      - frameid/training/roles/labels.py
    params:
      - contextual.encoder.teacher
    outs:
      - data/predictions/fn17/encoder-roles.parquet: {cache: false}
